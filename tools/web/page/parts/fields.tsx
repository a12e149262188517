// Labelled inputs. Text and numbers count once they are complete: on Enter, or on leaving them.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { language, t } from "../language";

/** What a control shows, and the way to change that. */
export interface Bound<Value> {
  value: Value;
  set: (value: Value) => void;
}

type Field<Value> = Bound<Value> & { label: string };

export function Tick({ label, value, set }: Field<boolean>): VNode {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Choice<Value extends string | number>(
  props: Field<Value> & { among: (readonly [Value, string])[] },
): VNode {
  const { label, value, set } = props;
  const isListed = props.among.some(([one]) => one === value);
  const among = isListed ? props.among : [...props.among, [value, String(value)] as const];
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => set(among[event.currentTarget.selectedIndex][0])}>
        {among.map(([one, text]) => (
          <option value={one}>{text}</option>
        ))}
      </select>
    </label>
  );
}

interface TextProps extends Field<string> {
  hint?: string;
  lines?: number;
  /** Says what is wrong with the text, if anything is. Such a text is not taken. */
  check?: (text: string) => string;
  maxLength?: number;
  inputMode?: "numeric" | "decimal";
}

export function Text({ label, value, set, hint, lines, check, ...limits }: TextProps): VNode {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const problem = useSignal("");
  // Not on each render, which would wipe what is being typed.
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
    problem.value = "";
  }, [value]);
  const common = {
    ...limits,
    ref: input,
    placeholder: hint,
    dir: "auto" as const,
    "aria-invalid": problem.value !== "",
    onInput: () => (problem.value = ""),
    onChange: () => {
      const text = input.current?.value.trim() ?? "";
      problem.value = check?.(text) ?? "";
      if (!problem.value) set(text);
    },
  };
  return (
    <>
      <label class={lines ? "field wide" : "field"}>
        <span>{label}</span>
        {lines ? <textarea rows={lines} {...common} /> : <input {...common} />}
      </label>
      {problem.value && (
        <p class="problem wide" role="alert">
          {problem.value}
        </p>
      )}
    </>
  );
}

export function numeral(value: number, maximumFractionDigits = 3): string {
  return value.toLocaleString(language.value, { useGrouping: false, maximumFractionDigits });
}

interface AmountProps {
  label: string;
  value: number | undefined;
  set: (value: number) => void;
  least: number;
  most: number;
  isWhole?: boolean;
  /** With a hint, the field may be left empty, which means 0 unless there is a `clear`. */
  hint?: string;
  clear?: () => void;
}

/**
 * It takes a decimal comma or point in any language. A browser's own field for numbers would drop
 * the one that its own language does not use, and make 925 of "92,5".
 */
export function Amount(props: AmountProps): VNode {
  const { label, value, set, least, most, isWhole, hint, clear } = props;
  const numberIn = (text: string): number => Number(text.replace(",", ".").replace("−", "-"));
  const check = (text: string): string => {
    const isNumber = (isWhole ? /^\d+$/ : /^[-−]?\d*[.,]?\d+$/).test(text);
    if ((hint && !text) || (isNumber && numberIn(text) >= least && numberIn(text) <= most))
      return "";
    const range = { least: numeral(least), most: numeral(most) };
    return isWhole
      ? t("Type a whole number from {least} to {most}.", range)
      : t("Type a number from {least} to {most}.", range);
  };
  const isEmpty = value === undefined || (hint && !clear && value === 0);
  return (
    <Text
      label={label}
      hint={hint}
      value={isEmpty ? "" : numeral(value)}
      check={check}
      set={(text) => (!text && clear ? clear() : set(numberIn(text)))}
      // A phone's keys for numbers have no minus.
      inputMode={least < 0 ? undefined : isWhole ? "numeric" : "decimal"}
    />
  );
}
