// Long work, with its progress, its failure, and a way to cancel it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { messageOf } from "./language";

export interface Watch {
  signal: AbortSignal;
  /** `done` is from 0 to 1, if it is known. */
  report: (label: string, done?: number) => void;
}

/** The part of the screen in which the user last did something, where that has a name. */
let lastArea = "";

export function followAreas(): void {
  for (const type of ["click", "change", "input", "keydown", "drop", "paste"]) {
    const note = ({ target }: Event): void => {
      const area = target instanceof Element ? target.closest("[data-area]") : null;
      lastArea = area?.getAttribute("data-area") ?? "";
    };
    addEventListener(type, note, { capture: true });
  }
}

/** Starts the work whenever the question changes to one that is not empty or false. */
export function onEachQuestion(question: () => string | false, work: () => void): void {
  const asked = computed(question);
  effect(() => {
    if (asked.value) untracked(work);
  });
}

export class Task {
  readonly progress = signal<{ label: string; done?: number } | null>(null);
  readonly failure = signal("");
  readonly wasCancelled = signal(false);
  /** Where the user was when it started. Its failure is shown there. */
  area = "";
  #running?: AbortController;

  /** Replaces what was running. The work must look at the signal before it shows a result. */
  async run(label: string, work: (watch: Watch) => Promise<void>): Promise<void> {
    this.reset();
    this.area = lastArea;
    const { signal } = (this.#running = new AbortController());
    const report: Watch["report"] = (label, done) => {
      const shown = this.progress.peek();
      // Each step of the bar is a frame to paint.
      const isSmallStep =
        shown?.label === label && Math.abs((done ?? 0) - (shown.done ?? 0)) < 0.04;
      if (!signal.aborted && !isSmallStep) this.progress.value = { label, done };
    };
    report(label);
    try {
      await work({ signal, report });
    } catch (error) {
      if (!signal.aborted) this.failure.value = messageOf(error);
    }
    if (signal.aborted) return;
    // What ran beside a part that failed stops too.
    this.#running.abort();
    this.progress.value = null;
  }

  reset(): void {
    this.#running?.abort();
    batch(() => {
      this.progress.value = null;
      this.failure.value = "";
      this.wasCancelled.value = false;
    });
  }

  cancel(): void {
    this.reset();
    this.wasCancelled.value = true;
  }
}
