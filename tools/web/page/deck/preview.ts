// Keeps a picture of a deck up with the changes to it.
import { batch, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";

import type { Plan } from "../../shared/calls";
import { language, t } from "../language";
import { Task, type Watch } from "../task";
import { BrokenPicture, cutOf } from "./library";
import type { Output } from "./outputs";
import { inTurn } from "./pool";
import { type Face, Printing, type Sheets } from "./printing";
import { symbolsOf, type Work } from "./work";

/** More cards than this are laid out only when they are asked for. */
export const cardsAtOnce = 133;

export class Preview {
  readonly drawing = new Task();
  readonly downloading = new Task();
  readonly tasks = [this.downloading, this.drawing];
  readonly plan = signal<Plan | null>(null);
  /** The work that the plan is of. For a moment after a change, that is the work before it. */
  readonly planned = signal<Work | null>(null);
  /** By the card's index. Until it is laid out again, a card keeps its old face. */
  readonly faces = signal<ReadonlyMap<number, { face: Face; plan: Plan }>>(new Map());
  readonly back = signal<Face | null>(null);
  readonly sheets = signal<Sheets | null>(null);
  readonly shown = signal(cardsAtOnce);

  /** `drop` must take the picture out of the work. With none, its failure is only shown. */
  constructor(
    private readonly work: ReadonlySignal<Work | null>,
    private readonly drop?: (picture: BrokenPicture) => void,
  ) {}

  follow(): void {
    effect(() => {
      // The warnings are worded as the cards are planned, so another language needs a new plan.
      const [work, shown] = [this.work.value, this.shown.value, language.value];
      untracked(() => this.draw(work, shown));
    });
  }

  draw(work = this.work.value, shown = this.shown.value): void {
    this.downloading.failure.value = "";
    if (!work) {
      this.drawing.reset();
      this.plan.value = null;
      return;
    }
    void this.drawing.run(t("Laying out the cards…"), async (watch) => {
      try {
        await this.#drawCards(work, shown, watch);
      } catch (error) {
        if (error instanceof BrokenPicture) this.drop?.(error);
        else if (!watch.signal.aborted) this.plan.value = null;
        throw error;
      } finally {
        // Those that are on no card have their thumbnails too.
        const forms = symbolsOf(work).flatMap((entry) =>
          entry.forms.filter((form) => form.picture),
        );
        await inTurn(forms, watch, t("Preparing the pictures…"), (form) =>
          cutOf(form, work.draft.options).catch((error: unknown) => {
            if (error instanceof BrokenPicture) this.drop?.(error);
          }),
        );
      }
    });
  }

  async #drawCards(work: Work, shown: number, watch: Watch): Promise<void> {
    const printing = await Printing.of(work);
    const { plan, options } = printing;
    const unlessReplaced = (show: () => void): void => {
      watch.signal.throwIfAborted();
      batch(show);
    };
    unlessReplaced(() => {
      this.plan.value = plan;
      this.planned.value = work;
      this.sheets.value = null;
    });
    const back = options.backs ? await printing.back() : null;
    unlessReplaced(() => (this.back.value = back));
    await inTurn(plan.cards.slice(0, shown), watch, t("Laying out the cards…"), async (card) => {
      const face = await printing.front(card);
      unlessReplaced(
        () => (this.faces.value = new Map(this.faces.value).set(card.index, { face, plan })),
      );
    });
    if (plan.cards.length > shown) return;
    const sheets = await printing.sheets("pdf", watch);
    unlessReplaced(() => (this.sheets.value = sheets));
  }

  download(output: Output): void {
    void this.downloading.run(t("Laying out the cards…"), async (watch) => {
      for (let work = this.work.value; work; work = this.work.value) {
        try {
          await output(await Printing.of(work), watch);
          return;
        } catch (error) {
          if (error instanceof BrokenPicture) this.drop?.(error);
          if (!(error instanceof BrokenPicture) || this.work.value === work) throw error;
        }
      }
    });
  }
}
