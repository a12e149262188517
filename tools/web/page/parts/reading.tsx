// How a file was read, and the ways to overrule that.
import type { VNode } from "preact";

import type { Reading, SetAside } from "../../shared/calls";
import { type Encoding, encodings } from "../../shared/encodings";
import { labels } from "../labels";
import { t } from "../language";
import { Sentences } from "./controls";
import { encodingName } from "./encoding_dialog";
import { Choice, Text, Tick } from "./fields";

export function HowItWasRead(props: {
  guesses: string[];
  setAside: SetAside[];
  isOpen?: boolean;
}): VNode | null {
  const most = 100;
  const parts = props.setAside.filter(({ reason }) => reason !== "blank");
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
            {line > 0 && `${t("Line {number}", { number: line })}: `}
            <q dir="auto">{text}</q> <span lang="en">({reason})</span>
          </li>
        ))}
        {parts.length > most && <li>{t("and {n} more", { n: parts.length - most })}</li>}
      </ul>
    </details>
  );
}

interface ReadingProps {
  reading: Reading;
  set: (reading: Reading) => void;
  /** Any structure is welcome, and not only a deck. */
  isGeneral?: boolean;
}

export function ReadingOptions({ reading, set, isGeneral }: ReadingProps): VNode {
  const label = labels();
  const offered = Object.keys(encodings) as Encoding[];
  const put = (key: string, value: Reading[string]): void => set({ ...reading, [key]: value });
  // The values of an enumeration are their places in the list.
  const choice = (
    key: string,
    text: string,
    names: string[],
    values: Reading[string][] = [...names.keys()],
  ): VNode => (
    <Choice
      label={text}
      value={values.indexOf(reading[key])}
      among={[[-1, t("Automatic")], ...names.entries()]}
      set={(index) => put(key, index < 0 ? undefined : values[index])}
    />
  );
  const yesOrNo = (key: string, text: string): VNode =>
    choice(key, text, [t("Yes"), t("No")], [true, false]);
  const number = (key: string, text: string, min: number): VNode => (
    <Text
      label={text}
      hint={t("Automatic")}
      value={String(reading[key] ?? "")}
      set={(typed) => put(key, typed ? Number(typed) : undefined)}
      attributes={{ type: "number", min, max: 1e6 }}
    />
  );
  return (
    <details>
      <summary>{t("Say how to read it")}</summary>
      <div class="fields">
        {isGeneral && (
          <>
            {choice("as", label.as, [
              t("A projective plane"),
              t("An affine plane"),
              t("A block design"),
              t("A deck"),
              t("Latin squares"),
            ])}
            {number("shared", t("Matches between two cards"), 1)}
            {choice("blank_lines", label.blank_lines, [
              t("Separate designs"),
              t("Mean nothing"),
              t("Separate parallel classes"),
            ])}
          </>
        )}
        {choice("rows", label.rows, [t("A card or block"), t("A symbol or point")])}
        {choice(
          "separator",
          label.separator,
          [t("Spaces"), t("Commas"), t("Semicolons"), t("Tabs"), t("Nothing")],
          ["space", "comma", "semicolon", "tab", "none"],
        )}
        {number("header_lines", label.header_lines, 0)}
        <Text
          label={label.columns}
          hint={t("Such as 3- or 2,5")}
          value={String(reading.columns ?? "")}
          set={(list) => put("columns", list)}
        />
        {yesOrNo("label_column", label.label_column)}
        {yesOrNo("transpose", label.transpose)}
        {yesOrNo("ignore_case", t("Capitals do not matter"))}
        {isGeneral && choice("encoding", label.encoding, offered.map(encodingName), offered)}
        <Tick
          label={label.strict}
          value={reading.strict === true}
          set={(isOn) => put("strict", isOn)}
        />
      </div>
    </details>
  );
}
