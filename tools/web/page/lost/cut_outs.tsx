// The symbols as they were grouped, with a way to move or discard a cut-out.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { CutOutPlace, PhotographedCard } from "../../shared/calls";
import { t } from "../language";
import { ButtonGrid, Dialog } from "../parts/controls";
import { correct, cutOutUrls } from "./photographed_deck";
import { lost } from "./state";

function Picture({ card, place }: CutOutPlace): VNode {
  return <img alt="" src={cutOutUrls.value[card]?.[place]} />;
}

/** The cut-outs of each symbol, by its name. */
function groupsIn(cards: PhotographedCard[]): [string, CutOutPlace[]][] {
  const groups = new Map<string, CutOutPlace[]>();
  for (const [card, { symbols }] of cards.entries()) {
    for (const [place, name] of symbols.entries())
      groups.set(name, [...(groups.get(name) ?? []), { card, place }]);
  }
  return [...groups].sort(([a], [b]) => Number(a) - Number(b));
}

export function CutOuts({ cards }: { cards: PhotographedCard[] }): VNode {
  const chosen = useSignal<CutOutPlace | null>(null);
  const cutOut = chosen.value;
  const groups = groupsIn(cards);
  const isDiscarded = ({ card, place }: CutOutPlace): boolean =>
    lost.value.corrections?.some((one) => one.card === card && one.place === place) ?? false;
  const nameOf = (name: string): string => t("Symbol {number}", { number: name });
  const close = (): void => {
    chosen.value = null;
  };
  const settle = (one: CutOutPlace, symbol?: number): void => {
    close();
    correct({ ...one, symbol });
  };
  return (
    <section class="panel yellow">
      <h2>{t("The symbols as they were grouped")}</h2>
      <p class="hint">
        {t("Each row should show one symbol. Click a picture that is wrong or poor.")}
      </p>
      <ButtonGrid class="groups" label={t("The symbols as they were grouped")}>
        {groups.map(([name, places]) => (
          <div class="group">
            <b>{name}</b>
            {places.map((one) => (
              <button
                class={isDiscarded(one) ? "cut-out discarded" : "cut-out"}
                aria-label={`${nameOf(name)}, ${t("Card {number}", { number: one.card + 1 })}`}
                onClick={() => (chosen.value = one)}
              >
                <Picture {...one} />
              </button>
            ))}
          </div>
        ))}
      </ButtonGrid>
      {cutOut && (
        <Dialog title={nameOf(cards[cutOut.card].symbols[cutOut.place])} onClose={close}>
          <div class="row chosen">
            <Picture {...cutOut} />
            <button onClick={() => settle(cutOut)}>{t("Do not print this picture")}</button>
          </div>
          <h3>{t("Or move it to the symbol that it is")}</h3>
          <ButtonGrid class="tiles" label={t("Or move it to the symbol that it is")}>
            {groups
              .filter(([name]) => !cards[cutOut.card].symbols.includes(name))
              .map(([name, [first]]) => (
                <button class="tile" onClick={() => settle(cutOut, Number(name))}>
                  <Picture {...first} />
                  <span class="name">{nameOf(name)}</span>
                </button>
              ))}
          </ButtonGrid>
        </Dialog>
      )}
    </section>
  );
}
