// What follows from the clicks on a known deck: the cards that are still missing.
import { computed } from "@preact/signals";

import type { Draft } from "../../shared/calls";
import { Preview } from "../deck/preview";
import { withOnly } from "../deck/work";
import { work } from "../make/state";
import { job } from "../route";
import { lost, update } from "./state";

const deck = computed(() =>
  job.value === "lost" && lost.value.way === "clicked" ? (lost.value.project ?? work.value) : null,
);

/**
 * It is planned for its symbols and cards, and none of those is laid out. A broken picture is left
 * in, since the other cards would no longer be the user's without it.
 */
export const wholeDeck = new Preview(deck);

export const plan = computed(() =>
  wholeDeck.planned.value === deck.value ? wholeDeck.plan.value : null,
);

/** Clicks on another deck say nothing of this one, even if its cards are the same. */
export const found = computed(() =>
  lost.value.foundIn === deck.value?.id ? lost.value.found : [],
);

export function setFound(cards: string[], loss = ""): void {
  update({ found: cards, foundIn: deck.value?.id }, loss);
}

export function cardKey({ symbols, cards = [] }: Draft, card: number): string {
  return JSON.stringify(cards[card].map((symbol) => symbols[symbol].name).sort());
}

/** The indices of the cards that have not been clicked. */
export const unclicked = computed(() => {
  const project = plan.value?.project;
  const keys = new Set(found.value);
  return [...(project?.cards ?? []).keys()].filter(
    (card) => project && !keys.has(cardKey(project, card)),
  );
});

const reprint = computed(
  () => deck.value && (unclicked.value.length > 0 ? withOnly(deck.value, unclicked.value) : null),
);

export const unclickedCards = new Preview(reprint);

export function followClicked(): void {
  wholeDeck.shown.value = 0;
  wholeDeck.follow();
  unclickedCards.follow();
}
