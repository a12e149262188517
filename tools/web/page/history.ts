// The state of a screen, with its one undo and redo. Every change by the user goes through here.
import { batch, signal, type Signal } from "@preact/signals";

const mostSteps = 1000;
/** Keys that follow one another more quickly than this are undone together. */
const pauseMilliseconds = 1000;

export class History<State> {
  readonly state: Signal<State>;
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  /** Says what the last change took away, beside the offer to undo it. */
  readonly loss = signal("");
  #lastKey = -Infinity;

  constructor(first: State) {
    this.state = signal(first);
  }

  // These two are bound, so that a screen can export them as its own functions.
  readonly change = (next: State, loss = ""): void => {
    this.#move([...this.past.value.slice(1 - mostSteps), this.state.value], next, [], loss);
  };

  readonly update = (changes: Partial<State>, loss = ""): void => {
    this.change({ ...this.state.value, ...changes }, loss);
  };

  /** An edit in a text box. If a key made it, it joins the step of the key before. */
  edit(changes: Partial<State>, isKey: boolean): void {
    const joins = isKey && performance.now() - this.#lastKey < pauseMilliseconds;
    if (joins) this.state.value = { ...this.state.value, ...changes };
    else this.update(changes);
    if (isKey) this.#lastKey = performance.now();
  }

  undo(): void {
    const [past, now, future] = [this.past.value, this.state.value, this.future.value];
    if (past.length > 0) this.#move(past.slice(0, -1), past[past.length - 1], [now, ...future]);
  }

  redo(): void {
    const [past, now, future] = [this.past.value, this.state.value, this.future.value];
    if (future.length > 0) this.#move([...past, now], future[0], future.slice(1));
  }

  #move(past: State[], now: State, future: State[], loss = ""): void {
    this.#lastKey = -Infinity;
    batch(() => {
      this.past.value = past;
      this.state.value = now;
      this.future.value = future;
      this.loss.value = loss;
    });
  }
}

/** What the controls need of a history, whatever its state. */
export type Steps = Pick<History<unknown>, "undo" | "redo" | "loss"> &
  Record<"past" | "future", { readonly value: unknown[] }>;
