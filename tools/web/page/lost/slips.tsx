// The slips in a typed deck, each with the button that mends it.
import type { VNode } from "preact";

import type { Slip, TypedDeck } from "../../shared/calls";
import { t } from "../language";
import { ignoreSecondClick } from "../parts/controls";
import { LineLink } from "../parts/text_box";
import { mended } from "./typed_deck";

export function Chips({ names, marked = -1 }: { names: string[]; marked?: number }): VNode {
  return (
    <ul class="chips">
      {names.map((name, i) => (
        <li dir="auto">{i === marked ? <mark>{name}</mark> : name}</li>
      ))}
    </ul>
  );
}

function mendLabel({ type, from, to, cards }: Slip): string {
  const labels = {
    replace: t("Change “{from}” to “{to}”", { from, to }),
    add: t("Add “{to}”", { to }),
    remove: t("Remove “{from}”", { from }),
    drop: t("Remove this card, which is there twice"),
    split: t("Split it into {n} cards", { n: cards.length }),
    join: t("Join these lines into one card|Make {n} cards of these lines", {
      n: cards.length,
    }),
  };
  return labels[type];
}

export function Slips(props: { deck: TypedDeck; onMend: (cards: string[][]) => void }): VNode {
  const { deck, onMend } = props;
  const { cards, slips, mended: allMended } = deck;
  return (
    <section class="panel red" onClickCapture={ignoreSecondClick}>
      <h2>
        {slips.length > 0
          ? t("{n} slip to mend first|{n} slips to mend first", { n: slips.length })
          : t("These cards do not fit together")}
      </h2>
      <p class="sentence">{deck.repair}</p>
      {slips.length > 0 && !deck.is_only_repair && (
        <p>{t("There may be another way to mend them, so look at the real cards.")}</p>
      )}
      {slips.map((slip) => (
        <div class="slip">
          {slip.line > 0 ? (
            <LineLink line={slip.line} />
          ) : (
            <b>{t("Card {number}", { number: slip.block + 1 })}</b>
          )}
          {slip.blocks.map((block) => (
            <Chips names={cards[block]} marked={cards[block].lastIndexOf(slip.from)} />
          ))}
          <button onClick={() => onMend(mended(deck, slip))}>{mendLabel(slip)}</button>
        </div>
      ))}
      {slips.length > 1 && allMended && (
        <button class="primary" onClick={() => onMend(allMended)}>
          {t("Mend all")}
        </button>
      )}
    </section>
  );
}
