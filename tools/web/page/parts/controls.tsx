// The small parts that every screen uses.
import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";

import type { Steps } from "../history";
import { t } from "../language";
import type { Task } from "../task";

interface PickerProps {
  label: string;
  onFiles: (files: File[]) => void;
  accept?: string;
  takes?: "several" | "folder" | "camera";
  class?: string;
  /** For a screen reader, where the label is one of many. */
  name?: string;
}

export function Picker({
  label,
  onFiles,
  accept,
  takes,
  name,
  class: look = "",
}: PickerProps): VNode {
  return (
    <label class={`button ${look}`}>
      {label}
      <input
        type="file"
        accept={accept}
        aria-label={name}
        capture={takes === "camera" ? "environment" : undefined}
        multiple={takes === "several"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}

/** The small round button that closes or removes something. Only a screen reader says its label. */
export function Cross({ label, onClick }: { label: string; onClick: () => void }): VNode {
  return (
    <button class="round" aria-label={label} onClick={onClick}>
      ×
    </button>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[autofocus]")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onCancel={onClose}>
      <div class="dialog-top">
        <h2 id={heading}>{title}</h2>
        <Cross label={t("Close")} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

/** For a button whose first click puts something else under the pointer. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** The place of the nearest button of the same kind in the next row down (1) or up (-1). */
function inNextRow(buttons: HTMLElement[], place: number, way: number): number {
  const from = buttons[place].getBoundingClientRect();
  const distances = buttons.map((button) => {
    const { x, y } = button.getBoundingClientRect();
    const down = way * (y - from.y);
    const isLike = button.classList[0] === buttons[place].classList[0];
    return isLike && down > from.height / 2 ? down + Math.abs(x - from.x) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? distances.indexOf(least) : place;
}

/** One stop for the Tab key. The arrow keys move among its buttons. */
export function ButtonGrid(props: {
  label: string;
  class: string;
  children: ComponentChildren;
}): VNode {
  const grid = useRef<HTMLDivElement>(null);
  const current = useRef(0);
  const hadFocus = grid.current?.contains(document.activeElement);
  const buttons = (): HTMLElement[] => [...(grid.current?.querySelectorAll("button") ?? [])];
  const settle = (): HTMLElement | undefined => {
    const all = buttons();
    current.current = Math.max(0, Math.min(current.current, all.length - 1));
    all.forEach((button, i) => (button.tabIndex = i === current.current ? 0 : -1));
    return all.at(current.current);
  };
  useEffect(() => {
    const stop = settle();
    if (hadFocus && document.activeElement === document.body) stop?.focus();
  });
  const moves: Record<string, ((place: number) => number) | undefined> = {
    ArrowRight: (place) => place + 1,
    ArrowLeft: (place) => place - 1,
    ArrowDown: (place) => inNextRow(buttons(), place, 1),
    ArrowUp: (place) => inNextRow(buttons(), place, -1),
    Home: () => 0,
    End: () => Infinity,
  };
  return (
    <div
      ref={grid}
      role="toolbar"
      aria-label={props.label}
      class={props.class}
      onFocusIn={({ target }) => {
        current.current = buttons().indexOf(target as HTMLElement);
        settle();
      }}
      onKeyDown={(event) => {
        const move = moves[event.key];
        if (!move) return;
        event.preventDefault();
        current.current = move(current.current);
        settle()?.focus();
      }}
    >
      {props.children}
    </div>
  );
}

export function Progress({ task }: { task: Task }): VNode | null {
  const progress = task.progress.value;
  return (
    progress && (
      <div class="progress">
        <label>
          <span>{progress.label}</span>
          <progress value={progress.done ?? 0} />
        </label>
        <button class="quiet" onClick={() => task.cancel()}>
          {t("Cancel")}
        </button>
      </div>
    )
  );
}

/** It comes into view when it appears. */
export function Problem({ text }: { text: string }): VNode {
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (text) alert.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return (
    <div ref={alert} role="alert">
      {text && <p class="problem">{text}</p>}
    </div>
  );
}

const areasOnScreen = signal<string[]>([]);

/** The first failure of those tasks that were started in that area; for "", in none that shows. */
export function failureIn(area: string, tasks: Task[]): string {
  const placeOf = (task: Task): string =>
    areasOnScreen.value.includes(task.area) ? task.area : "";
  return tasks.find((task) => task.failure.value && placeOf(task) === area)?.failure.value ?? "";
}

/** Some controls, with the failure of any of the tasks that one of them started. */
export function Area(props: { tasks: Task[]; children: ComponentChildren }): VNode {
  const name = useId();
  useLayoutEffect(() => {
    areasOnScreen.value = [...areasOnScreen.peek(), name];
    return () => (areasOnScreen.value = areasOnScreen.peek().filter((other) => other !== name));
  }, []);
  return (
    <div class="area" data-area={name}>
      {props.children}
      <Problem text={failureIn(name, props.tasks)} />
    </div>
  );
}

export function TaskState({ task }: { task: Task }): VNode {
  return (
    <>
      <Progress task={task} />
      <Problem text={task.failure.value} />
    </>
  );
}

export function UndoAndRedo({ steps }: { steps: Steps }): VNode {
  return (
    <div class="row" role="group" aria-label={t("Your last steps")}>
      <button disabled={steps.past.value.length === 0} onClick={() => steps.undo()}>
        {t("Undo")}
      </button>
      <button disabled={steps.future.value.length === 0} onClick={() => steps.redo()}>
        {t("Redo")}
      </button>
    </div>
  );
}

export function Sentences({
  texts,
  class: look,
}: {
  texts: string[];
  class?: string;
}): VNode | null {
  if (texts.length === 0) return null;
  return (
    <ul class={`sentences ${look ?? ""}`}>
      {texts.map((text) => (
        <li>{text}</li>
      ))}
    </ul>
  );
}
