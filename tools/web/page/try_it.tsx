// Two cards of the deck that is being made, and a match to find.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Placed, Plan } from "../shared/calls";
import { present } from "../shared/helpers";
import type { Face, PlannedCard } from "./deck/printing";
import { t } from "./language";
import { preview } from "./make/state";
import { ignoreSecondClick } from "./parts/controls";
import { PreviewState, spokenName } from "./parts/deck_view";
import { CardFace } from "./parts/drawings";

interface CardProps {
  plan: Plan;
  card: PlannedCard;
  face: Face;
  label: string;
  /** The symbols that have a ring. */
  ringed: number[];
  onForm: (form: number) => void;
}

function TappedCard({ plan, card, face, label, ringed, onForm }: CardProps): VNode {
  const { width, height } = face.card;
  // A long symbol reaches far beyond its round button.
  const tapNearest = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const area = (currentTarget as Element).getBoundingClientRect();
    const x = ((clientX - area.x) / area.width - 0.5) * width;
    const y = ((clientY - area.y) / area.height - 0.5) * height;
    const distanceTo = ({ outline }: Placed): number =>
      Math.min(...outline.map((spot) => Math.hypot(spot[0] - x, spot[1] - y)));
    const distances = face.placed.map(distanceTo);
    onForm(card.forms[distances.indexOf(Math.min(...distances))]);
  };
  // From the top down, since the deck's own order would give the match away to a screen reader.
  const symbols = face.placed
    .map((placed, i) => ({ ...placed, form: card.forms[i] }))
    .sort((a, b) => a.y - b.y);
  return (
    <div class="played" role="group" aria-label={label} style={{ "--aspect": width / height }}>
      <div onClick={tapNearest}>
        <CardFace face={face} pixels={520} />
      </div>
      {symbols.map(({ x, y, radius, form }) => (
        <button
          class={ringed.includes(plan.forms[form].symbol) ? "ringed" : ""}
          aria-label={spokenName(plan, form)}
          style={{
            left: `${50 + (100 * x) / width}%`,
            top: `${50 + (100 * y) / height}%`,
            width: `${(200 * radius) / width}%`,
          }}
          onClick={() => onForm(form)}
        />
      ))}
    </div>
  );
}

function Game({ plan, ready }: { plan: Plan; ready: PlannedCard[] }): VNode {
  const deal = (): PlannedCard[] => {
    const half = Math.ceil((plan.project.cards?.length ?? 0) / 2);
    const any = (among: PlannedCard[]): PlannedCard =>
      present(among.at(Math.random() * among.length));
    const first = any(ready);
    const rest = ready.filter((card) => card !== first);
    const otherPile = rest.filter(({ index }) => index < half !== first.index < half);
    const hasPiles = plan.project.options.vocabulary === "piles" && otherPile.length > 0;
    return [first, any(hasPiles ? otherPile : rest)];
  };
  const pair = useSignal(deal());
  const found = useSignal(0);
  const isShown = useSignal(false);
  /** It is worded when it is shown, so that it follows the language. */
  const said = useSignal((): string => "");
  const [left, right] = pair.value.map((card) => card.forms.map((form) => plan.forms[form].symbol));
  const matches = left.filter((symbol) => right.includes(symbol));
  const next = (words: () => string): void => {
    said.value = words;
    isShown.value = false;
    pair.value = deal();
  };
  // The two cards may show a symbol in two forms, such as a sum and its answer.
  const dealt = pair.value.flatMap((card) => card.forms);
  const nameOf = (symbol: number): string => {
    const forms = dealt.filter((form) => plan.forms[form].symbol === symbol);
    return [...new Set(forms.map((form) => spokenName(plan, form)))].join(" – ");
  };
  const tap = (form: number): void => {
    const { symbol } = plan.forms[form];
    if (matches.includes(symbol)) {
      found.value++;
      next(() => t("Yes: {name}!", { name: nameOf(symbol) }));
    } else {
      said.value = () => t("No, {name} is on only one card.", { name: nameOf(symbol) });
    }
  };
  const show = (): void => {
    said.value = () => t("The match: {name}", { name: matches.map(nameOf).join(", ") });
    isShown.value = true;
  };
  return (
    <>
      <p class="said" role="status">
        {said.value()}
      </p>
      <div class="table" onClickCapture={ignoreSecondClick}>
        {pair.value.map((card, side) => (
          <TappedCard
            plan={plan}
            card={card}
            face={present(preview.faces.value.get(card.index)).face}
            label={side === 0 ? t("First card") : t("Second card")}
            ringed={isShown.value ? matches : []}
            onForm={tap}
          />
        ))}
      </div>
      <div class="row">
        <button onClick={show}>{t("Show me")}</button>
        <button onClick={() => next(() => "")}>{t("Two other cards")}</button>
        <span>{t("Found: {n}", { n: found.value })}</span>
      </div>
    </>
  );
}

export function TryScreen(): VNode {
  const plan = preview.plan.value;
  const ready =
    plan?.cards.filter(({ index }) => preview.faces.value.get(index)?.plan === plan) ?? [];
  return (
    <section class="try">
      <h2>{t("Tap what is on both cards")}</h2>
      {plan && ready.length >= 2 ? (
        <Game key={plan} plan={plan} ready={ready} />
      ) : (
        <PreviewState preview={preview} />
      )}
      {plan?.cards.length === 1 && <p>{t("This needs two cards.")}</p>}
    </section>
  );
}
