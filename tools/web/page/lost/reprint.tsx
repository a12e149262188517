// The missing cards of a typed or photographed deck, ready to print.
import type { ComponentChildren, VNode } from "preact";

import type { Options } from "../../shared/calls";
import type { Preview } from "../deck/preview";
import { bumped } from "../deck/work";
import { t } from "../language";
import { CardChoices } from "../parts/card_choices";
import { Area } from "../parts/controls";
import { Cards, DownloadPdf, PreviewState } from "../parts/deck_view";
import { lost, update } from "./state";

export function missingHeading(count: number): string {
  return count > 0
    ? t("{n} card is missing|{n} cards are missing", { n: count })
    : t("No card is missing");
}

interface ReprintProps {
  preview: Preview;
  options: Options;
  children: ComponentChildren;
}

export function Reprint({ preview, options, children }: ReprintProps): VNode {
  const { look, layouts = [] } = lost.value;
  return (
    <section class="panel blue">
      <div class="deck-top">
        <h2>{t("Print them")}</h2>
        {preview.plan.value && <DownloadPdf preview={preview} />}
      </div>
      <Area tasks={preview.tasks}>
        <div class="fields">
          <CardChoices
            options={options}
            set={(changes) => update({ look: { ...look, ...changes } })}
            card={preview.plan.value?.card}
          />
        </div>
      </Area>
      <PreviewState preview={preview} />
      <Cards preview={preview} onCard={(card) => update({ layouts: bumped(layouts, card) })} />
      {children}
    </section>
  );
}
