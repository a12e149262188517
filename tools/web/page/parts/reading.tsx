// How a file was read, and the ways to overrule that.
import type { VNode } from "preact";

import type { Reading, SetAside } from "../../shared/calls";
import { type Encoding, encodings } from "../../shared/encodings";
import { choiceLabels, labels, listLabels } from "../labels";
import { t } from "../language";
import { Sentences } from "./controls";
import { encodingName } from "./encoding_dialog";
import { Amount, Choice, Text, Tick } from "./fields";
import { type Jump, LineLink } from "./text_box";

export function HowItWasRead(props: {
  guesses: string[];
  setAside: SetAside[];
  isOpen?: boolean;
  jump?: Jump;
}): VNode | null {
  const most = 100;
  const parts = props.setAside.filter(({ text }) => text.trim());
  const guesses = props.guesses.filter(Boolean);
  if (guesses.length + parts.length === 0) return null;
  return (
    <details open={props.isOpen}>
      <summary>{t("How it was read")}</summary>
      <Sentences texts={guesses} />
      {parts.length > 0 && <p>{t("Set aside, and not checked:")}</p>}
      <ul class="sentences">
        {parts.slice(0, most).map(({ line, text, reason }) => (
          <li>
            {line > 0 && <LineLink line={line} jump={props.jump} />} <q dir="auto">{text}</q> (
            {reason})
          </li>
        ))}
        {parts.length > most && <li>{t("and {n} more", { n: parts.length - most })}</li>}
      </ul>
    </details>
  );
}

/** What is asked of a design outlasts its file. What was said of the file's layout does not. */
export function withoutLayout({ as, shared, strict }: Reading): Reading {
  return { as, shared, strict };
}

/**
 * The reading for a text that has been edited. Once its top has changed it may be another list,
 * in which "3 lines before the first card" would hide three cards.
 */
export function readingAfterEdit(reading: Reading, before: string, after: string): Reading {
  const top = before.split("\n", Math.max(1, Number(reading.header_lines ?? 0))).join("\n");
  return after.startsWith(top) ? reading : withoutLayout(reading);
}

interface ReadingProps {
  reading: Reading;
  set: (reading: Reading) => void;
  of: "list" | "deck" | "anything";
}

export function ReadingOptions({ reading, set, of }: ReadingProps): VNode {
  const label = of === "list" ? listLabels() : labels();
  type Key = keyof typeof label;
  const offered = Object.keys(encodings) as Encoding[];
  const put = (key: Key, value: Reading[string]): void => set({ ...reading, [key]: value });
  const choice = (key: Key, names: string[], values: Reading[string][]): VNode => (
    <Choice
      label={label[key]}
      value={values.indexOf(reading[key])}
      among={[[-1, t("Automatic")], ...names.entries()]}
      set={(index) => put(key, index < 0 ? undefined : values[index])}
    />
  );
  const choices = choiceLabels();
  // The values of an enumeration are their places in the list.
  const enumeration = (key: "as" | "blank_lines" | "rows"): VNode => {
    const names = Object.values<string>(choices[key]);
    return choice(key, names, [...names.keys()]);
  };
  const yesOrNo = (key: "label_column" | "transpose" | "ignore_case"): VNode =>
    choice(key, Object.values(choices[key]), [true, false]);
  const number = (key: Key, least: number): VNode => (
    <Amount
      label={label[key]}
      hint={t("Automatic")}
      value={reading[key] as number | undefined}
      set={(value) => put(key, value)}
      clear={() => put(key, undefined)}
      least={least}
      most={1e6}
      isWhole
    />
  );
  const stated = Object.keys(label).filter((key) => reading[key] !== undefined);
  return (
    <details>
      <summary>
        {t("Say how to read it")}
        {stated.length > 0 && <mark>{stated.map((key) => label[key as Key]).join(", ")}</mark>}
      </summary>
      <div class="fields">
        {of === "anything" && [enumeration("as"), number("shared", 1)]}
        {of !== "list" && [enumeration("blank_lines"), enumeration("rows")]}
        {choice("separator", Object.values(choices.separator), Object.keys(choices.separator))}
        {number("header_lines", 0)}
        <Text
          label={label.columns}
          hint={t("Such as 3- or 2,5")}
          value={String(reading.columns ?? "")}
          set={(list) => put("columns", list || undefined)}
        />
        {yesOrNo("label_column")}
        {of !== "list" && [yesOrNo("transpose"), yesOrNo("ignore_case")]}
        {of === "anything" && choice("encoding", offered.map(encodingName), offered)}
        <Tick
          label={label.strict}
          value={reading.strict === true}
          set={(isOn) => put("strict", isOn || undefined)}
        />
      </div>
    </details>
  );
}
