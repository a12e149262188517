// The dialog in which a list of words or pairs is typed, and seen as it will be read.
import { signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";

import type { Answer, Reading } from "../../shared/calls";
import { ask } from "../deck/pool";
import { withSymbols } from "../deck/work";
import { appended } from "../files";
import { labels } from "../labels";
import { messageOf, t } from "../language";
import { notices, tell } from "../notices";
import { Dialog, Sentences } from "../parts/controls";
import { FirstRows } from "../parts/first_rows";
import { readingAfterEdit, ReadingOptions } from "../parts/reading";
import { ListProblem, TextBox, typingLine } from "../parts/text_box";
import { ownSymbols, setSymbols, work } from "./state";

interface List {
  text: string;
  reading: Reading;
  /** About the file that the text came from. */
  warnings: string[];
  /** Unset until the user has said. */
  arePairs?: boolean;
}

const noList: List = { text: "", reading: {}, warnings: [] };

/** It stays when the dialog is closed without adding it. */
const list = signal(noList);
export const isAddingWords = signal(false);

/** Opens the dialog, with the text below any that has not been added yet. */
export function showWords(text: string, reading: Reading = {}, warnings: string[] = []): void {
  const had = list.value;
  const isAnother = had.text.trim() !== "" && had.text !== text;
  list.value = isAnother
    ? { text: appended(had.text, text), reading: {}, warnings }
    : { text, reading, warnings };
  isAddingWords.value = true;
}

/** Two columns of a spreadsheet are pasted with tabs between them. A workbook opens as CSV. */
function hasPairs({ text, arePairs }: List): boolean {
  return arePairs ?? /\S *[\t;] *\S|",+["\d]|^\d+,+"/m.test(text);
}

function readList(given: List): Promise<Answer<"add_list">> {
  const { draft } = withSymbols(work.value, ownSymbols.value);
  const { text, reading } = given;
  return ask("add_list", {
    draft,
    name: t("your list"),
    text,
    pairs: hasPairs(given),
    reading,
  }).catch((error: unknown) => {
    const problem = { message: messageOf(error), line: 0 };
    return { symbols: null, problem, warnings: [], table: null };
  });
}

export function WordsDialog(): VNode {
  const now = list.value;
  const read = useSignal<Answer<"add_list"> | null>(null);
  useEffect(() => {
    const show = async (): Promise<void> => {
      const answer = now.text.trim() ? await readList(now) : null;
      if (list.value === now) read.value = answer;
    };
    // The next key may be on its way.
    const timer = setTimeout(() => void show(), typingLine.peek() > 0 ? 300 : 0);
    return () => clearTimeout(timer);
  }, [now]);
  const update = (changes: Partial<List>): void => {
    list.value = { ...now, ...changes };
  };
  const add = async (): Promise<void> => {
    typingLine.value = 0;
    const { symbols, warnings } = (read.value = await readList(now));
    if (!symbols || list.value !== now) return;
    notices.value = [];
    for (const warning of [...now.warnings, ...warnings]) tell(warning);
    setSymbols(symbols);
    list.value = noList;
    isAddingWords.value = false;
  };
  const kind = (arePairs: boolean, label: string): VNode => (
    <label class="tick">
      <input
        type="radio"
        name="kind"
        checked={hasPairs(now) === arePairs}
        onChange={() => update({ arePairs })}
      />
      {label}
    </label>
  );
  const setReading = (reading: Reading): void => update({ reading });
  const { table, problem, warnings = [] } = read.value ?? {};
  return (
    <Dialog title={labels().words} onClose={() => (isAddingWords.value = false)}>
      <TextBox
        autofocus
        label={t("Type or paste them, one on each line")}
        rows={7}
        value={now.text}
        set={(text) => update({ text, reading: readingAfterEdit(now.reading, now.text, text) })}
      />
      <div role="radiogroup" aria-label={t("Each line is")}>
        {kind(false, t("A word, a name or an emoji"))}
        {kind(true, labels().pairs)}
      </div>
      {/* Above all that comes and goes, so that nothing moves it from under a click. */}
      <button class="primary" disabled={!now.text.trim()} onClick={() => void add()}>
        {t("Add")}
      </button>
      {problem && <ListProblem problem={problem} />}
      <Sentences class="warnings" texts={[...now.warnings, ...warnings]} />
      {table && (
        <FirstRows table={table} reading={now.reading} set={setReading} isInDoubt={!!problem} />
      )}
      <ReadingOptions of="list" reading={now.reading} set={setReading} />
    </Dialog>
  );
}
