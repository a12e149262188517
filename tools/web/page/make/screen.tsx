// Make a deck.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Plan } from "../../shared/calls";
import { cardList, pngBleed, pngFiles, projectFile } from "../deck/outputs";
import { picturesIn } from "../deck/work";
import { labels } from "../labels";
import { listed, t } from "../language";
import { Area, failureIn, Picker, Problem, UndoAndRedo } from "../parts/controls";
import { Cards, DownloadPdf, PreviewState, Sheets } from "../parts/deck_view";
import { numeral, Tick } from "../parts/fields";
import { opening, openProject } from "./adding";
import { FirstChoices, MoreChoices } from "./choices";
import {
  change,
  freshWork,
  layOutAfresh,
  making,
  ownSymbols,
  preview,
  setOptions,
  setSize,
  work,
} from "./state";
import { shownName, Symbols } from "./symbols";

function Counter({ plan }: { plan: Plan }): VNode {
  const { options, spare = [], cards = [] } = plan.project;
  const { size } = work.value;
  const hasOwn = ownSymbols.value.length > 0;
  const isAutomatic = !size.per_card && !size.cards && !size.symbols;
  const isShort = spare.length > 0 || plan.topped_up > 0;
  // The engine goes no further unasked.
  const isNextLarger = plan.next.cards > cards.length && plan.next.cards <= 133;
  const showsNext = hasOwn && options.shared === 1 && isNextLarger && (isAutomatic || !isShort);
  return (
    <>
      <div role="status">
        <h2>
          {t("{n} card with {each} symbols|{n} cards with {each} symbols each", {
            n: cards.length,
            each: plan.per_card,
          })}
        </h2>
        <p>
          {t("Any two cards have exactly one match.|Any two cards have exactly {n} matches.", {
            n: options.shared,
          })}{" "}
          {plan.cards.length !== cards.length &&
            t("{n} card will be printed.|{n} cards will be printed.", { n: plan.cards.length }) +
              " "}
          {plan.topped_up > 0 &&
            t("{n} built-in symbol fills the deck.|{n} built-in symbols fill the deck.", {
              n: plan.topped_up,
            }) + " "}
          {showsNext &&
            t("Add {n} more of your own for {cards} cards.", {
              n: plan.next.more,
              cards: plan.next.cards,
            })}
        </p>
        {spare.length > 0 && (
          <p>
            {t("{n} left out: {names}", {
              n: spare.length,
              names: listed(spare.map(shownName), 6),
            })}
          </p>
        )}
      </div>
      {(spare.length > 0 || size.use_all) && (
        <Tick
          label={labels().use_all}
          value={size.use_all ?? false}
          set={(use_all) => setSize({ use_all, per_card: 0, symbols: 0, cards: 0 })}
        />
      )}
    </>
  );
}

function Deck(): VNode {
  const showsSheets = useSignal(false);
  const plan = preview.plan.value;
  return (
    <section class="deck" aria-label={t("Your deck")}>
      <div class="deck-top">
        <div class="counter">{plan && <Counter plan={plan} />}</div>
        <DownloadPdf preview={preview} />
      </div>
      <div class="row tools">
        <div class="switch">
          <button aria-pressed={!showsSheets.value} onClick={() => (showsSheets.value = false)}>
            {t("Cards")}
          </button>
          <button aria-pressed={showsSheets.value} onClick={() => (showsSheets.value = true)}>
            {t("Sheets")}
          </button>
        </div>
        <button onClick={() => setOptions({ seed: (work.value.draft.options.seed % 2 ** 32) + 1 })}>
          {t("Shuffle")}
        </button>
        <UndoAndRedo steps={making} />
        <span class="hint">
          {showsSheets.value
            ? t("Print at 100%, and cut along the grey line.")
            : t("Click a card to lay it out afresh.")}
        </span>
      </div>
      <PreviewState preview={preview} />
      <Problem text={failureIn("", [opening])} />
      {showsSheets.value ? (
        <Sheets preview={preview} />
      ) : (
        <Cards preview={preview} onCard={layOutAfresh} />
      )}
    </section>
  );
}

function Files(): VNode {
  const isWhole = useSignal(false);
  const spare = preview.plan.value?.project.spare?.length ?? 0;
  return (
    <section class="panel green">
      <h2>{t("Keep it")}</h2>
      <Area tasks={[opening, ...preview.tasks]}>
        <div class="row">
          <button onClick={() => preview.download(projectFile(isWhole.value))}>
            {t("Save the project")}
          </button>
          <Picker label={t("Open a project")} onFiles={([file]) => void openProject(file)} />
          <button onClick={() => preview.download(pngFiles)}>
            {t("PNG files for a print shop")}
          </button>
          <button onClick={() => preview.download(cardList)}>{t("The cards as a list")}</button>
          <button onClick={() => change(freshWork(), t("The deck was cleared."))}>
            {t("Start again")}
          </button>
        </div>
      </Area>
      {picturesIn(work.value).length > 0 && (
        <Tick
          label={t("Save whole pictures, to crop them again")}
          value={isWhole.value}
          set={(value) => (isWhole.value = value)}
        />
      )}
      {spare > 0 && (
        <p class="hint">
          {t(
            "The project also holds the symbol that was left out.|The project also holds the {n} symbols that were left out.",
            { n: spare },
          )}
        </p>
      )}
      <p class="hint">
        {t("The PNG files have {bleed} mm of bleed.", {
          bleed: numeral(pngBleed(work.value.draft.options)),
        })}
      </p>
      <p class="hint">{t("Only the fano command writes SVG files for a cutting machine.")}</p>
    </section>
  );
}

export function MakeScreen(): VNode {
  return (
    <div class="make">
      <Deck />
      <div class="side">
        <Symbols />
        <section class="panel blue">
          <h2>{t("The cards")}</h2>
          <FirstChoices />
          <MoreChoices />
        </section>
        <Files />
      </div>
    </div>
  );
}
