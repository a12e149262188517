import type { VNode } from "preact";

import { t } from "../language";
import { UndoAndRedo } from "../parts/controls";
import { ClickedCards } from "./clicked";
import { PhotographedCards } from "./photographed";
import { losing, lost, update } from "./state";
import { TypedCards } from "./typed";

const screens = { photographed: PhotographedCards, typed: TypedCards, clicked: ClickedCards };

export function LostScreen(): VNode {
  const Screen = screens[lost.value.way];
  const ways = [
    ["photographed", t("Photograph the cards")],
    ["typed", t("Type the cards")],
    ["clicked", t("Click a project's cards")],
  ] as const;
  return (
    <div class="narrow">
      <h2>{t("Which cards are missing?")}</h2>
      <div class="deck-top">
        <div class="switch ways">
          {ways.map(([way, name]) => (
            <button aria-pressed={way === lost.value.way} onClick={() => update({ way })}>
              {name}
            </button>
          ))}
        </div>
        <UndoAndRedo steps={losing} />
      </div>
      <Screen />
    </div>
  );
}
