// One state of a deck, from its plan to its pages. The preview and the downloads share its cards.
import type { Answer, Draft, Options, Placed, Plan } from "../../shared/calls";
import { cached, longestCanvasSide, present } from "../../shared/helpers";
import { largestScales, type Mark, mmAnInch } from "../../shared/marks";
import type { Cut } from "../../shared/pictures";
import { hasFont } from "../../shared/text";
import { Refusal } from "../../shared/words";
import { t } from "../language";
import type { Watch } from "../task";
import { cutOf } from "./library";
import { ask, askDeck, inPool, inTurn } from "./pool";
import { asTicked, type Work } from "./work";

export type Cuts = ReadonlyMap<number, Cut>;
export type PlannedCard = Plan["cards"][number];

/** A side of a card, around its centre. */
export interface Face {
  card: Plan["card"];
  marks: Mark[];
  cuts: Cuts;
  placed: Placed[];
}

export interface Sheets extends Omit<Answer<"pages">, "report"> {
  cuts: Cuts;
  /** For each picture, the pixels that its longer side needs where it is largest. */
  sides: Map<number, number>;
  warnings: string[];
}

/** Those that leave the front of a card as it is. */
const paperOptions = new Set<string>([
  "paper",
  "bleed",
  "crop_marks",
  "backs",
  "duplex",
  "back_offset_x",
  "back_offset_y",
  "legend",
  "rules",
  "dpi",
  "pixels_wide",
  "pixels_high",
  "title",
  "box",
  "card_thickness",
] satisfies (keyof Options)[]);

/** For the last few designs: the fronts so far, by their card and its layout. */
const fronts = new Map<string, Map<string, Promise<Face>>>();

function frontsOf({ options, symbols, cards }: Draft): Map<string, Promise<Face>> {
  const look = Object.entries(options).filter(([key]) => !paperOptions.has(key));
  const key = JSON.stringify([look, symbols, cards]);
  const known = fronts.get(key) ?? new Map<string, Promise<Face>>();
  fronts.delete(key);
  fronts.set(key, known);
  if (fronts.size > 3) fronts.delete([...fronts.keys()][0]);
  return known;
}

function blurWarning({ source, part }: Cut, side: number, dpi: number): string[] {
  const [, , across, down] = part.window;
  const reached = (dpi * Math.max(across * source.width, down * source.height)) / side;
  if (source.kind === "vector" || reached >= Math.min(100, dpi / 2)) return [];
  return [t("{name} has so few pixels that it will print blurred.", { name: source.name })];
}

export async function requireTrueCanvas(): Promise<void> {
  if (!(await inPool((worker) => worker.readsBackTruly(), true)))
    throw new Refusal(
      t(
        "This browser's protection against fingerprinting turns every picture into noise. Allow this page to use canvas data, with the icon in the address bar, or open it in another browser.",
      ),
    );
}

export class Printing {
  readonly #deck: { key: string; project: Draft };
  readonly #fronts: Map<string, Promise<Face>>;

  private constructor(readonly plan: Plan) {
    const { project } = plan;
    this.#deck = { key: JSON.stringify({ ...project, layouts: undefined }), project };
    this.#fronts = frontsOf(project);
  }

  static async of(work: Work): Promise<Printing> {
    const { font } = work.draft.options;
    if (font && !hasFont(font))
      throw new Refusal(t("This device has no font called {name}.", { name: font }));
    await requireTrueCanvas();
    return new Printing(await ask("plan", asTicked(work)));
  }

  /** The same cards, with another bleed around them. */
  withBleed(bleed: number): Printing {
    const project = { ...this.plan.project, options: { ...this.options, bleed } };
    return new Printing({ ...this.plan, project });
  }

  get options(): Options {
    return this.plan.project.options;
  }

  async #cuts(indices: number[]): Promise<Cuts> {
    const { forms, project } = this.plan;
    const each = indices.map(async (index): Promise<[number, Cut][]> => {
      const isBack = index === forms.length;
      const form = isBack ? project.back : forms[index].form;
      return form && !form.word ? [[index, await cutOf(form, this.options, isBack)]] : [];
    });
    return new Map((await Promise.all(each)).flat());
  }

  front({ index, forms }: PlannedCard): Promise<Face> {
    const request = { card: index, layout: this.plan.project.layouts?.[index] ?? 0 };
    const key = JSON.stringify(request);
    return cached(this.#fronts, key, async () => {
      try {
        const cuts = await this.#cuts(forms);
        const drawn = await askDeck(this.#deck, "lay_out", request, cuts);
        return { card: this.plan.card, cuts, ...drawn };
      } catch (error) {
        // The cause may be an option that is not in the key.
        this.#fronts.delete(key);
        throw error;
      }
    });
  }

  async back(): Promise<Face> {
    const cuts = await this.#cuts([this.plan.forms.length]);
    const marks = await askDeck(this.#deck, "back", null, cuts);
    return { card: this.plan.card, cuts, placed: [], marks };
  }

  async sheets(extension: "pdf" | "png", watch: Watch): Promise<Sheets> {
    const { cards, forms } = this.plan;
    const faces = await inTurn(cards, watch, t("Laying out the cards…"), (card) =>
      this.front(card),
    );
    const cuts = await this.#cuts([...forms.keys(), forms.length]);
    const request = { cards: faces.map((face) => face.placed), extension };
    const { pages, box, report } = await askDeck(this.#deck, "pages", request, cuts);
    const { dpi } = this.options;
    const sides = largestScales([...pages, ...box].flatMap((page) => page.marks));
    const { warnings } = report;
    for (const [index, scale] of sides) {
      const cut = present(cuts.get(index));
      const side = Math.min(
        (Math.max(cut.width, cut.height) * scale * dpi) / mmAnInch,
        longestCanvasSide,
      );
      sides.set(index, side);
      warnings.push(...blurWarning(cut, side, dpi));
    }
    return { pages, box, cuts, sides, warnings };
  }
}
