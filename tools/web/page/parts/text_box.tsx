// A box for a list, with line numbers. A screen has at most one, so a finding can point into it.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId, useMemo, useRef } from "preact/hooks";

import type { Problem as Found } from "../../shared/calls";
import { t } from "../language";
import { Problem } from "./controls";

/** The line that the user is in the middle of typing, or 0. What is wrong with it can wait. */
export const typingLine = signal(0);

const lineAt = (text: string, place: number): number => text.slice(0, place).split("\n").length;

interface TextBoxProps {
  label: string;
  rows: number;
  value: string;
  /** `isKey` is false for a paste or a drop. */
  set: (text: string, isKey: boolean) => void;
  autofocus?: boolean;
}

export function TextBox({ label, rows, value, set, autofocus }: TextBoxProps): VNode {
  const id = useId();
  const margin = useRef<HTMLPreElement>(null);
  const count = lineAt(value, value.length);
  const numbers = useMemo(() => Array.from({ length: count }, (_, i) => i + 1).join("\n"), [count]);
  const stopTyping = (): void => {
    typingLine.value = 0;
  };
  const stopIfMoved = ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }): void => {
    if (lineAt(box.value, box.selectionStart) !== typingLine.value) stopTyping();
  };
  useEffect(() => stopTyping, []);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="numbered" style={{ "--digits": Math.max(2, String(count).length) }}>
        <textarea
          id={id}
          rows={rows}
          value={value}
          autofocus={autofocus}
          wrap="off"
          spellcheck={false}
          onInput={({ currentTarget: box, inputType }) => {
            const isKey = !/Paste|Drop|Drag|Cut/.test(inputType);
            const isWithinLine = isKey && lineAt(box.value, box.value.length) === count;
            const line = lineAt(box.value, box.selectionStart);
            typingLine.value = isWithinLine && box.value.split("\n")[line - 1] ? line : 0;
            set(box.value, isKey);
          }}
          onBlur={stopTyping}
          onKeyUp={stopIfMoved}
          onClick={stopIfMoved}
          onScroll={({ currentTarget }) => margin.current?.scrollTo(0, currentTarget.scrollTop)}
        />
        <pre ref={margin} aria-hidden inert>
          {numbers}
        </pre>
      </div>
    </div>
  );
}

/** Selects that line of the screen's box, and brings it into view. */
export function jumpToLine(line: number): void {
  const box = document.querySelector<HTMLTextAreaElement>(".numbered textarea");
  if (!box) return;
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + (lines.at(line - 1)?.length ?? 0));
  const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, (line - 0.5) * lineHeight - box.clientHeight / 2);
  box.scrollIntoView({ block: "nearest" });
}

export type Jump = ((line: number) => void) | null;

/** With no `jump`, the line cannot be shown, and is only named. */
export function LineLink({ line, jump = jumpToLine }: { line: number; jump?: Jump }): VNode {
  const text = t("Line {number}", { number: line });
  return jump ? (
    <button class="quiet line" onClick={() => jump(line)}>
      {text}
    </button>
  ) : (
    <b>{text}</b>
  );
}

export function StillTyping(): VNode {
  return (
    <p class="hint">
      {t("Line {number} is checked once you press Enter.", { number: typingLine.value })}
    </p>
  );
}

/** What keeps the box's list from being read, once the user has stopped typing. */
export function ListProblem({ problem: { message, line } }: { problem: Found }): VNode {
  if (typingLine.value > 0) return <StillTyping />;
  return (
    <>
      <div class="sentence">
        <Problem text={message} />
      </div>
      {line > 0 && <LineLink line={line} />}
    </>
  );
}
