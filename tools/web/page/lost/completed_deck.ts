// A typed or photographed deck with its missing cards added, and the work that prints just those.
import { computed } from "@preact/signals";

import type { Draft, Options } from "../../shared/calls";
import { ask } from "../deck/pool";
import { withOnly, type Work } from "../deck/work";
import { language } from "../language";
import { usualOptions } from "../make/state";
import { lost } from "./state";

export interface CompletedDeck {
  /** Each symbol is its name as a word. */
  draft: Draft;
  /** So many cards come before the missing ones. */
  given: number;
}

export async function completedDeck(
  given: string[][],
  missing: string[][],
): Promise<CompletedDeck> {
  const empty = { options: usualOptions, symbols: [] };
  const draft = await ask("named_deck", { draft: empty, cards: [...given, ...missing] });
  return { draft, given: given.length };
}

// Each of these changes only when its own part of the state does.
const look = computed(() => lost.value.look);
const layouts = computed(() => lost.value.layouts);

/**
 * Such a deck has nothing to do with the one that is being made, and takes no option from it. What
 * the user chose for the reprint overrules what is `known` of the cards.
 */
export function optionsWith(known: Partial<Options>): Options {
  return { ...usualOptions, ...known, language: language.value, ...look.value };
}

export function missingOf({ draft, given }: CompletedDeck, options: Options): Work {
  const whole = { ...draft, layouts: layouts.value, options };
  return withOnly({ draft: whole, size: {} }, [...(draft.cards ?? []).keys()].slice(given));
}
