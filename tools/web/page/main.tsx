// Starts the workers, brings back the stored work, and shows the page.
import "./style.css";

import { render } from "preact";

import { present } from "../shared/helpers";
import { loadFonts } from "../shared/text";
import { App, screens } from "./app";
import { engineParts } from "./assets";
import { asked, checkFiles, checkText, followChecks } from "./check/state";
import { builtIns } from "./deck/library";
import { ask, startPool } from "./deck/pool";
import { appended, droppedFiles } from "./files";
import { followGroups, gathering, regroup, takeNames } from "./groups/state";
import { messageOf, t } from "./language";
import { takeLostFiles } from "./lost/adding";
import { followClicked } from "./lost/clicked_deck";
import { followPhotographed } from "./lost/photographed_deck";
import { lost, update } from "./lost/state";
import { followTyped } from "./lost/typed_deck";
import { takeFiles } from "./make/adding";
import { freshWork, preview, usualOptions, work } from "./make/state";
import { showWords } from "./make/words";
import { tell } from "./notices";
import { job } from "./route";
import { restoreAndKeep } from "./store";
import { followAreas } from "./task";

function receive(files: File[], text: string): void {
  if (files.length === 0 && !text.trim()) return;
  if (job.value === "check") {
    if (files.length > 0) checkFiles(files);
    else checkText(appended(asked.value.text, text));
  } else if (job.value === "lost") {
    if (files.length > 0) takeLostFiles(files);
    else update({ way: "typed", text: appended(lost.value.text, text) });
  } else if (job.value === "groups") {
    if (files.length > 0) takeNames(files);
    else regroup({ text: appended(gathering.value.text, text) });
  } else {
    location.hash = "make";
    if (files.length > 0) takeFiles(files);
    else showWords(text);
  }
}

const fields = "textarea, input:not([type=file], [type=checkbox], [type=radio], [type=range])";

/** A field that counts only once it is left, or that is in a dialog, keeps the browser's own undo. */
function acceptUndoKeys(): void {
  window.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    const letter = key.toLowerCase();
    if (!(ctrlKey || metaKey) || altKey || !["z", "y"].includes(letter)) return;
    const own = `dialog *, :is(${fields}):not(.numbered *)`;
    if (target instanceof Element && target.matches(own)) return;
    event.preventDefault();
    screens[job.value].steps?.[letter === "y" || shiftKey ? "redo" : "undo"]();
  });
}

function acceptDropsAndPastes(): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    window.addEventListener(type, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      droppedFiles(present(event.dataTransfer)).then(
        (files) => receive(files, ""),
        (error: unknown) => tell(messageOf(error)),
      );
    });
  }
  window.addEventListener("paste", ({ clipboardData, target }) => {
    const isTyping = target instanceof Element && target.matches(fields);
    if (!clipboardData || isTyping) return;
    // A spreadsheet offers a picture of its cells too, and a file manager the names of its files.
    const text = clipboardData.getData("text/plain");
    const areCells = text.trim() !== "" && clipboardData.types.includes("text/html");
    receive(areCells ? [] : [...clipboardData.files], text);
  });
}

async function start(root: HTMLElement): Promise<void> {
  const locale = navigator.language.replaceAll("-", "_");
  const [{ symbols, options }] = await Promise.all([
    ask("built_in", { locale }),
    startPool(),
    engineParts().then(({ fonts }) => loadFonts(fonts, document.fonts)),
  ]);
  for (const symbol of symbols) builtIns.set(symbol.name, symbol);
  Object.assign(usualOptions, options);
  work.value = freshWork();
  await restoreAndKeep();
  preview.follow();
  followPhotographed();
  followTyped();
  followClicked();
  followChecks();
  followGroups();
  followAreas();
  acceptDropsAndPastes();
  acceptUndoKeys();
  render(<App />, root);
}

/** Of what the page uses, these came last to Firefox, Safari and Chrome. */
function hasAllItNeeds(): boolean {
  const globals = ["OffscreenCanvas", "DecompressionStream", "WebAssembly"];
  return (
    globals.every((name) => name in self) &&
    "Segmenter" in Intl &&
    "toWellFormed" in String.prototype
  );
}

const root = present(document.getElementById("app"));
// Otherwise too_old.ts says which browsers will do.
if (hasAllItNeeds()) {
  root.toggleAttribute("data-started");
  start(root).catch((error: unknown) => {
    console.error(error);
    const words = t(
      "This page cannot start in this browser. It needs Chrome or Edge 111, Firefox 125 or Safari 16.4, or a later one.",
    );
    render(<p class="problem">{words}</p>, root);
  });
}
