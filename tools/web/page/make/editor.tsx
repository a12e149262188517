// Changes one symbol.
import type { VNode } from "preact";

import type { Entry, Form } from "../../shared/calls";
import { present } from "../../shared/helpers";
import { labels } from "../labels";
import { t } from "../language";
import { Area, Dialog } from "../parts/controls";
import { Text, Tick } from "../parts/fields";
import { nameKey, namesIn } from "./adding";
import { Cropper } from "./cropper";
import { ownSymbols, preview, remove, replace, setSymbols, work } from "./state";

interface EditorProps {
  entry: Entry;
  name: string;
  isLeftOut: boolean;
  onClose: () => void;
}

const typed = (word: string): string => word.replaceAll("\n", "\\n");
const untyped = (text: string): string => text.replace(/\s*\\n\s*/g, "\n").trim();

export function Editor({ entry, name, isLeftOut, onClose }: EditorProps): VNode {
  const others = ownSymbols.value.filter((other) => other !== entry);
  const hasCircles = work.value.draft.options.photo_frame === "circle";
  const put = (changes: Partial<Entry>): void => {
    replace(entry.name, { ...entry, ...changes });
  };
  // Two symbols with one word would make cards match twice.
  const check = (text: string): string => {
    if (!untyped(text)) return t("This cannot be empty.");
    const isTaken = namesIn(others).has(nameKey(untyped(text)));
    return isTaken ? t("Another symbol is called {name}.", { name: text }) : "";
  };
  const wordField = (
    label: string,
    word: string,
    set: (word: string, asName: string) => void,
  ): VNode => (
    <Text
      label={label}
      value={typed(word)}
      check={check}
      set={(text) => set(untyped(text), untyped(text).replaceAll("\n", " "))}
      maxLength={60}
    />
  );
  const formField = (form: Form, index: number): VNode | null => {
    if (form.picture)
      return (
        <Cropper
          form={form}
          aspect={hasCircles ? 1 : undefined}
          isRound={hasCircles}
          set={(cropped) => put({ forms: entry.forms.with(index, cropped) })}
        />
      );
    if (form.built_in) return null;
    const rewrite = (word: string, asName: string): void => {
      put({
        forms: entry.forms.with(index, { ...form, word }),
        name: index === 0 ? asName : entry.name,
      });
    };
    return wordField(t("Word"), present(form.word), rewrite);
  };
  const rename = (word: string, asName: string): void => {
    put({ name: asName, given_name: { ...entry.given_name, word } });
  };
  const andClose = (action: () => void) => () => {
    onClose();
    action();
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <Area tasks={preview.tasks}>
        {!entry.forms[0].word && wordField(labels().names, entry.given_name?.word ?? name, rename)}
        {entry.forms.map(formField)}
        <Tick
          label={t("Keep it upright")}
          value={entry.forms.every((form) => form.upright)}
          set={(upright) => put({ forms: entry.forms.map((form) => ({ ...form, upright })) })}
        />
      </Area>
      <div class="row">
        <button
          class="primary"
          onClick={({ currentTarget }) => {
            if (!currentTarget.closest("dialog")?.querySelector("[aria-invalid=true]")) onClose();
          }}
        >
          {t("Done")}
        </button>
        {isLeftOut && (
          <button onClick={andClose(() => setSymbols([entry, ...others]))}>
            {t("Put it in the deck")}
          </button>
        )}
        <button onClick={andClose(() => remove(entry))}>{t("Remove")}</button>
      </div>
    </Dialog>
  );
}
