// The user's own symbols, and the ways to add more.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Entry } from "../../shared/calls";
import { messageOf } from "../../shared/helpers";
import { builtInName, builtIns } from "../deck/library";
import { labels } from "../labels";
import { t } from "../language";
import { ButtonGrid, Dialog, Picker, Problem, TaskState } from "../parts/controls";
import { Thumbnail } from "../parts/drawings";
import { addList, nameKey, namesIn, opening, takeFiles, typedList } from "./adding";
import { Editor } from "./editor";
import { ownSymbols, preview, remove, setSymbols } from "./state";

export function shownName({ name, forms: [first] }: Entry): string {
  return first.built_in === name ? builtInName(name) : name;
}

/** What was in the dialog when it was closed without adding. */
let unsentList = "";

function WordsDialog({ text }: { text: string }): VNode {
  const chosen = useSignal<boolean | null>(null);
  const problem = useSignal("");
  // Two columns of a spreadsheet are pasted with tabs between them. A workbook opens as CSV.
  const arePairs = chosen.value ?? /\S *[\t;] *\S|",+["\d]|^\d+,+"/m.test(text);
  const close = (unsent: string): void => {
    unsentList = unsent;
    typedList.value = null;
  };
  const kind = (value: boolean, label: string): VNode => (
    <label class="tick">
      <input
        type="radio"
        name="kind"
        checked={arePairs === value}
        onChange={() => (chosen.value = value)}
      />
      {label}
    </label>
  );
  return (
    <Dialog title={labels().words} onClose={() => close(text)}>
      <label class="field">
        <span>{t("Type or paste them, one on each line")}</span>
        <textarea
          autofocus
          rows={9}
          dir="auto"
          value={text}
          onInput={(event) => (typedList.value = event.currentTarget.value)}
        />
      </label>
      <div role="radiogroup" aria-label={t("Each line is")}>
        {kind(false, t("A word, a name or an emoji"))}
        {kind(true, labels().pairs)}
      </div>
      <Problem text={problem.value} />
      <button
        class="primary"
        disabled={!text.trim()}
        onClick={() =>
          void addList(text, arePairs).then(
            () => close(""),
            (error: unknown) => (problem.value = messageOf(error)),
          )
        }
      >
        {t("Add")}
      </button>
    </Dialog>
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
      <div class="drop-zone">
        <Picker label={labels().images} class="inviting" takes="several" onFiles={takeFiles} />
        <p class="hint">
          {t("Or drop or paste them here. Your pictures never leave this device.")}
        </p>
      </div>
      <div class="row">
        <Picker label={t("Add a folder")} takes="folder" onFiles={takeFiles} />
        <button onClick={() => (typedList.value = unsentList)}>{labels().words}</button>
        <button onClick={() => (isChoosing.value = true)}>{t("Built-in symbols")}</button>
      </div>
      <TaskState task={opening} />
      {own.length > 0 && (
        <ButtonGrid class="tiles own" label={t("Your symbols")}>
          {own.map((entry, index) => {
            const name = shownName(entry);
            const isLeftOut = leftOut.has(entry.name);
            return (
              <div key={index} class={isLeftOut ? "own-tile left-out" : "own-tile"}>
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
                <button
                  class="round"
                  aria-label={t("Remove {name}", { name })}
                  onClick={() => remove(entry)}
                >
                  ×
                </button>
              </div>
            );
          })}
        </ButtonGrid>
      )}
      {typedList.value !== null && <WordsDialog text={typedList.value} />}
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
