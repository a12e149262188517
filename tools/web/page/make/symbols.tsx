// The user's own symbols, and the ways to add more.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Entry } from "../../shared/calls";
import { builtInName, builtIns } from "../deck/library";
import { labels } from "../labels";
import { listed, t } from "../language";
import {
  Area,
  ButtonGrid,
  Cross,
  Dialog,
  ignoreSecondClick,
  Picker,
  Progress,
} from "../parts/controls";
import { Thumbnail } from "../parts/drawings";
import { KeepPictures } from "../parts/keep_pictures";
import { nameKey, namesIn, opening, takeFiles } from "./adding";
import { wasCroppedUnasked } from "./cropper";
import { Editor } from "./editor";
import { ownSymbols, preview, remove, setSymbols, work } from "./state";
import { isAddingWords, WordsDialog } from "./words";

export function shownName({ name, forms: [first] }: Entry): string {
  return first.built_in === name ? builtInName(name) : name;
}

/** The page may have cut a photo down to its faces, or to fit a frame, and must say so. */
function Cropped(): VNode | null {
  const names = ownSymbols.value
    .filter(({ forms }) => forms.some(wasCroppedUnasked))
    .map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <p class="hint">
      {t(
        "This photo was cropped: {names}. Click it to change its frame.|These photos were cropped: {names}. Click one to change its frame.",
        { n: names.length, names: listed(names) },
      )}
    </p>
  );
}

function BuiltInDialog({ onClose }: { onClose: () => void }): VNode {
  const own = ownSymbols.value;
  const taken = namesIn(own);
  return (
    <Dialog title={t("Built-in symbols")} onClose={onClose}>
      <ButtonGrid class="tiles" label={t("Built-in symbols")}>
        {[...builtIns.keys()].map((name) => {
          const had = own.find(({ forms }) => forms.some((form) => form.built_in === name));
          const entry = { name, forms: [{ built_in: name }] };
          const toggle = (): void => {
            setSymbols(had ? own.filter((other) => other !== had) : [...own, entry]);
          };
          return (
            (had ?? !taken.has(nameKey(name))) && (
              <button key={name} class="tile" aria-pressed={had !== undefined} onClick={toggle}>
                <Thumbnail form={entry.forms[0]} />
                <span class="name">{builtInName(name)}</span>
              </button>
            )
          );
        })}
      </ButtonGrid>
      <button class="primary" onClick={onClose}>
        {t("Done")}
      </button>
    </Dialog>
  );
}

export function Symbols(): VNode {
  const isChoosing = useSignal(false);
  const edited = useSignal<number | null>(null);
  const own = ownSymbols.value;
  const leftOut = new Set(preview.plan.value?.project.spare?.map(({ name }) => name));
  return (
    <section class="panel red">
      <h2>{t("Your symbols")}</h2>
      <Area tasks={[opening, ...preview.tasks]}>
        <div class="drop-zone">
          <Picker label={labels().images} class="inviting" takes="several" onFiles={takeFiles} />
          <p class="hint">
            {t("Or drop or paste them here. Your pictures never leave this device.")}
          </p>
        </div>
        <div class="row">
          <Picker label={t("Add a folder")} takes="folder" onFiles={takeFiles} />
          <button onClick={() => (isAddingWords.value = true)}>{labels().words}</button>
          <button onClick={() => (isChoosing.value = true)}>{t("Built-in symbols")}</button>
        </div>
        <Progress task={opening} />
      </Area>
      {own.length > 0 && (
        <ButtonGrid class="tiles own" label={t("Your symbols")}>
          {own.map((entry, index) => {
            const name = shownName(entry);
            const isLeftOut = leftOut.has(entry.name);
            return (
              <div
                key={index}
                class={isLeftOut ? "own-tile left-out" : "own-tile"}
                onClickCapture={ignoreSecondClick}
              >
                <button
                  class="tile"
                  aria-label={
                    isLeftOut
                      ? t("Change {name}, which is left out", { name })
                      : t("Change {name}", { name })
                  }
                  onClick={() => (edited.value = index)}
                >
                  <Thumbnail form={entry.forms[entry.forms[0].word ? entry.forms.length - 1 : 0]} />
                  <span class="name" dir="auto">
                    {name}
                  </span>
                </button>
                <Cross label={t("Remove {name}", { name })} onClick={() => remove(entry)} />
              </div>
            );
          })}
        </ButtonGrid>
      )}
      <Cropped />
      <KeepPictures part={work.value} />
      {isAddingWords.value && <WordsDialog />}
      {isChoosing.value && <BuiltInDialog onClose={() => (isChoosing.value = false)} />}
      {edited.value !== null && edited.value < own.length && (
        <Editor
          entry={own[edited.value]}
          name={shownName(own[edited.value])}
          isLeftOut={leftOut.has(own[edited.value].name)}
          onClose={() => (edited.value = null)}
        />
      )}
    </section>
  );
}
