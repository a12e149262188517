// A preview: its cards, or the sheets that they are printed on.
import type { VNode } from "preact";

import type { Plan } from "../../shared/calls";
import { builtInName } from "../deck/library";
import { pdf } from "../deck/outputs";
import { cardsAtOnce, type Preview } from "../deck/preview";
import { t } from "../language";
import { ButtonGrid, failureIn, Problem, Progress, Sentences } from "./controls";
import { CardFace, Sheet } from "./drawings";

/** What a form is called: as the cards print its name, or else in the page's language. */
export function spokenName({ forms, project }: Plan, index: number): string {
  const { form, symbol, name } = forms[index];
  const { captions, vocabulary } = project.options;
  const hasOwnName = captions || vocabulary !== "none" || project.symbols[symbol].given_name;
  return form.built_in && !hasOwnName ? builtInName(form.built_in) : name;
}

export function DownloadPdf({ preview }: { preview: Preview }): VNode {
  return (
    <button class="primary" onClick={() => preview.download(pdf)}>
      {t("Download PDF")}
    </button>
  );
}

/** The download's progress is the one that matters while there is one. */
export function PreviewState({ preview }: { preview: Preview }): VNode {
  const { drawing, downloading, plan, sheets } = preview;
  return (
    <>
      <div class="progress-room">
        {downloading.progress.value ? (
          <div class="floating">
            <Progress task={downloading} />
          </div>
        ) : (
          <Progress task={drawing} />
        )}
        {drawing.wasCancelled.value && (
          <button class="quiet" onClick={() => preview.draw()}>
            {t("Go on with the preview")}
          </button>
        )}
      </div>
      <Problem text={failureIn("", preview.tasks)} />
      {plan.value && (
        <Sentences
          class="warnings"
          texts={[...plan.value.warnings, ...(sheets.value?.warnings ?? [])]}
        />
      )}
    </>
  );
}

function ShowMore({ preview }: { preview: Preview }): VNode | null {
  if ((preview.plan.value?.cards.length ?? 0) <= preview.shown.value) return null;
  return (
    <button onClick={() => (preview.shown.value += cardsAtOnce)}>{t("Show more cards")}</button>
  );
}

export function Cards({
  preview,
  onCard,
}: {
  preview: Preview;
  onCard: (index: number) => void;
}): VNode | null {
  const plan = preview.plan.value;
  if (!plan) return null;
  const aspectRatio = plan.card.width / plan.card.height;
  return (
    <>
      <ButtonGrid class="cards" label={t("Cards")}>
        {preview.back.value && (
          <div class="card" key="back" style={{ aspectRatio }}>
            <CardFace face={preview.back.value} pixels={260} label={t("The back of the cards")} />
          </div>
        )}
        {plan.cards.slice(0, preview.shown.value).map(({ index, forms }) => {
          const drawn = preview.faces.value.get(index);
          const names = forms.map((form) => spokenName(plan, form)).join(", ");
          return (
            <button
              key={index}
              class={drawn?.plan === plan ? "card" : "card stale"}
              style={{ aspectRatio }}
              aria-label={t("Card {number}: {names}", { number: index + 1, names })}
              onClick={() => onCard(index)}
            >
              {drawn && <CardFace face={drawn.face} pixels={260} />}
            </button>
          );
        })}
      </ButtonGrid>
      <ShowMore preview={preview} />
    </>
  );
}

export function Sheets({ preview }: { preview: Preview }): VNode {
  const sheets = preview.plan.value && preview.sheets.value;
  return (
    <>
      <div class="sheets" tabIndex={0} role="group" aria-label={t("Sheets")}>
        {sheets &&
          [...sheets.pages, ...sheets.box].map((page, index) => (
            <Sheet
              page={page}
              cuts={sheets.cuts}
              pixels={sheets.pages.length > 40 ? 300 : 600}
              label={t("Page {number}", { number: index + 1 })}
            />
          ))}
      </div>
      <ShowMore preview={preview} />
    </>
  );
}
