// Files on their way into "Lost cards".
import { stemOf } from "../../shared/helpers";
import { isPicture, shelveIfSound } from "../deck/library";
import { inTurn } from "../deck/pool";
import { isProject, textIn } from "../files";
import { listed, messageOf, t } from "../language";
import { nameKey, projectIn } from "../make/adding";
import { notices, tell } from "../notices";
import { Task, type Watch } from "../task";
import { addPhotos } from "./photographed_deck";
import { lost, update } from "./state";
import { reprintOptions, typedSymbols } from "./typed_deck";

export const taking = new Task();

/** A picture replaces a symbol's earlier one only once it is known to print. */
async function setPictures(given: [name: string, file: File][], watch: Watch): Promise<void> {
  const shelved = await inTurn(given, watch, t("Preparing the pictures…"), async ([name, file]) => {
    try {
      return [{ name, picture: await shelveIfSound(file, reprintOptions.value) }];
    } catch (error) {
      tell(messageOf(error));
      return [];
    }
  });
  if (shelved.flat().length === 0) return;
  const all = [...lost.value.pictures, ...shelved.flat()];
  update({ pictures: [...new Map(all.map((one) => [one.name, one])).values()] });
}

export function setPicture(name: string, file: File): void {
  void taking.run(t("Reading…"), (watch) => setPictures([[name, file]], watch));
}

/** Each picture goes to the symbol that its file is named after. */
async function matchPictures(files: File[], watch: Watch): Promise<void> {
  const looseKey = (name: string): string => nameKey(name.replace(/[-_]/g, " "));
  const symbols = typedSymbols();
  const matched: [string, File][] = [];
  const others: string[] = [];
  for (const file of files) {
    const stem = stemOf(file.name);
    const alike = symbols.filter((name) => looseKey(name) === looseKey(stem));
    const name = alike.length === 1 ? alike[0] : alike.find((one) => one === stem);
    if (name === undefined) others.push(file.name);
    else matched.push([name, file]);
  }
  if (others.length > 0)
    tell(t("No symbol in your list has the name of: {names}", { names: listed(others) }));
  await setPictures(matched, watch);
}

/** Photos, pictures, a project, or a list of the cards that are left. */
export function takeLostFiles(files: File[]): void {
  const [file] = files;
  notices.value = [];
  void taking.run(t("Reading…"), async (watch) => {
    const pictures = files.filter(isPicture);
    // Beside a typed list, pictures are of its symbols.
    if (pictures.length > 0 && lost.value.way === "typed" && lost.value.text.trim())
      return matchPictures(pictures, watch);
    if (pictures.length > 0) {
      addPhotos(pictures);
      return;
    }
    const { name } = file;
    if (files.length > 1) tell(t("Only the first file was opened: {name}", { name }));
    if (isProject(file)) {
      update({ way: "clicked", project: { ...(await projectIn(file, watch)), name } });
      return;
    }
    const { text, is_sheet, warnings } = await textIn(file, {}, watch);
    for (const warning of warnings) tell(warning);
    const loss = lost.value.text && t("{name} was opened in place of your list.", { name });
    const reading = is_sheet ? { separator: "comma" } : {};
    update({ way: "typed", text, reading, layouts: [] }, loss);
  });
}
