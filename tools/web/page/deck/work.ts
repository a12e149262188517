// A deck as the user has described it.
import type { DeckSize, Draft, Entry, Form, Options } from "../../shared/calls";

export interface Work {
  draft: Draft;
  size: DeckSize;
  /** It stays through every edit, and differs once another deck has taken this one's place. */
  id?: string;
}

/** The paths of the pictures anywhere in a value. */
export function picturesIn(value: unknown): string[] {
  const paths: string[] = [];
  withPictures(value, (form) => {
    paths.push(form.picture);
    return form;
  });
  return paths;
}

/** A copy, with each form that is a picture changed. */
export function withPictures<Value>(
  value: Value,
  changed: (form: Form & { picture: string }) => Form,
): Value {
  return JSON.parse(JSON.stringify(value), (_, part: Form | null) =>
    typeof part?.picture === "string" ? changed({ ...part, picture: part.picture }) : part,
  ) as Value;
}

/** The user's own, without the fillers of an opened project. */
export function symbolsOf({ draft }: Work): Entry[] {
  return [...draft.symbols, ...(draft.spare ?? [])].filter((entry) => !entry.filler);
}

/** The cards of an opened project no longer fit, so the engine is to choose a deck again. */
export function withSymbols(work: Work, symbols: Entry[], size = work.size): Work {
  const { options, back, rules } = work.draft;
  return { ...work, draft: { options, symbols, back, rules }, size };
}

export function withDraft(work: Work, changes: Partial<Draft>): Work {
  return { ...work, draft: { ...work.draft, ...changes } };
}

export function withOptions(work: Work, changes: Partial<Options>): Work {
  return withDraft(work, { options: { ...work.draft.options, ...changes } });
}

/**
 * To the engine, a title with no box to go on asks for backs. On the page "Print backs" alone
 * decides, so such a title is left out.
 */
export function asTicked(work: Work): Work {
  const { backs, box } = work.draft.options;
  return backs || box ? work : withOptions(work, { title: "" });
}

/** Just these cards, by their indices, with nothing that the rest of the deck has already. */
export function withOnly(work: Work, cards: number[]): Work {
  const bare = withOptions(work, { legend: false, rules: false, box: false });
  return withDraft(bare, { only: cards.map((index) => index + 1) });
}

/** The layouts, with the next one for that card. */
export function bumped(layouts: number[], card: number): number[] {
  const length = Math.max(layouts.length, card + 1);
  return Array.from({ length }, (_, i) => (layouts.at(i) ?? 0) + (i === card ? 1 : 0));
}
