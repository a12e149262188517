// Lost cards of a project. Its cards are known, so a few symbols are enough to tell each one.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Plan } from "../../shared/calls";
import { language, t } from "../language";
import { ButtonGrid, ignoreSecondClick, Picker, TaskState } from "../parts/controls";
import { Cards, DownloadPdf, PreviewState, spokenName } from "../parts/deck_view";
import { Thumbnail } from "../parts/drawings";
import { KeepPictures } from "../parts/keep_pictures";
import { takeLostFiles, taking } from "./adding";
import {
  cardKey,
  found,
  plan,
  setFound,
  unclicked,
  unclickedCards,
  wholeDeck,
} from "./clicked_deck";
import { missingHeading } from "./reprint";
import { lost, update } from "./state";

/** A tile for each form, since a card of pairs shows only one of a symbol's. */
function tilesOf(plan: Plan): { form: number; name: string }[] {
  const order = new Intl.Collator(language.value, { numeric: true });
  return [...plan.forms.keys()]
    .map((form) => ({ form, name: spokenName(plan, form) }))
    .sort((a, b) => order.compare(a.name, b.name));
}

function Clicking({ plan }: { plan: Plan }): VNode {
  const { project, forms } = plan;
  const { cards = [] } = project;
  const chosen = useSignal<number[]>([]);
  /** It holds for as long as the found cards are those that it was said of. */
  const said = useSignal<{ words: string; count: number } | null>(null);
  const say = (words: string): void => {
    said.value = { words, count: found.value.length };
  };
  const have = (card: number): void => {
    const key = cardKey(project, card);
    const printed = plan.cards.find(({ index }) => index === card)?.forms;
    const names = cards[card].map((symbol, i) =>
      spokenName(plan, printed?.[i] ?? forms.findIndex((form) => form.symbol === symbol)),
    );
    const values = { number: card + 1, names: names.join(", ") };
    const isNew = !found.value.includes(key);
    chosen.value = [];
    if (isNew) setFound([...found.value, key]);
    say(
      isNew
        ? t("You have card {number}: {names}", values)
        : t("You had card {number} already: {names}", values),
    );
  };
  const click = (form: number): void => {
    const next = chosen.value.includes(form)
      ? chosen.value.filter((one) => one !== form)
      : [...chosen.value, form];
    const fitting = [...cards.keys()].filter((card) =>
      next.every((one) => cards[card].includes(forms[one].symbol)),
    );
    chosen.value = fitting.length > 0 ? next : [];
    say(fitting.length > 0 ? "" : t("No card has those symbols together."));
    if (fitting.length === 1 && next.length > 0) have(fitting[0]);
  };
  const missing = unclicked.value.length;
  return (
    <>
      <section class="panel yellow" onClickCapture={ignoreSecondClick}>
        <p>
          {t(
            "For each card that you still have, click its symbols until it is recognised. Two are usually enough.",
          )}
        </p>
        <ButtonGrid class="tiles" label={t("The symbols of the deck")}>
          {tilesOf(plan).map(({ form, name }) => (
            <button
              key={form}
              class="tile"
              aria-pressed={chosen.value.includes(form)}
              onClick={() => click(form)}
            >
              <Thumbnail form={forms[form].form} />
              <span class="name" dir="auto">
                {name}
              </span>
            </button>
          ))}
        </ButtonGrid>
        <div class="tally" role="status">
          <p class="said">{said.value?.count === found.value.length && said.value.words}</p>
          <p>{t("Found: {n} of {all}", { n: cards.length - missing, all: cards.length })}</p>
        </div>
        <button
          disabled={found.value.length === 0}
          onClick={() => setFound([], t("Your clicks were cleared."))}
        >
          {t("Start again")}
        </button>
      </section>
      <section class="panel blue">
        <div class="deck-top">
          <h2>{missingHeading(missing)}</h2>
          {missing > 0 && <DownloadPdf preview={unclickedCards} />}
        </div>
        {missing > 0 && (
          <p class="hint">
            {t(
              "This is the only answer, since the project lists all its cards. Click a card if you have it after all.",
            )}
          </p>
        )}
        <PreviewState preview={unclickedCards} />
        <div onClickCapture={ignoreSecondClick}>
          <Cards preview={unclickedCards} onCard={have} />
        </div>
      </section>
    </>
  );
}

export function ClickedCards(): VNode {
  const { project } = lost.value;
  return (
    <>
      <div class="row">
        <p>
          {project
            ? t("This is the deck of {name}.", { name: project.name })
            : t("This is the deck under “Make a deck”.")}
        </p>
        <Picker label={t("Open a project")} onFiles={takeLostFiles} />
        {project && (
          <button onClick={() => update({ project: undefined })}>
            {t("Use the deck under “Make a deck”")}
          </button>
        )}
      </div>
      <TaskState task={taking} />
      <KeepPictures part={lost.value} />
      {plan.value ? (
        <Clicking key={plan.value} plan={plan.value} />
      ) : (
        <PreviewState preview={wholeDeck} />
      )}
    </>
  );
}
