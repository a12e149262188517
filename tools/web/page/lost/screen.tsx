import type { VNode } from "preact";

import { t } from "../language";
import { UndoAndRedo } from "../parts/controls";
import { ClickedCards } from "./clicked";
import { losing, lost, update } from "./state";
import { TypedCards } from "./typed";

export function LostScreen(): VNode {
  const isTyped = lost.value.way === "typed";
  return (
    <div class="narrow">
      <h2>{t("Which cards are missing?")}</h2>
      <div class="deck-top">
        <div class="switch">
          <button aria-pressed={isTyped} onClick={() => update({ way: "typed" })}>
            {t("Type the cards")}
          </button>
          <button aria-pressed={!isTyped} onClick={() => update({ way: "clicked" })}>
            {t("Click a project's cards")}
          </button>
        </div>
        <UndoAndRedo steps={losing} />
      </div>
      {isTyped ? <TypedCards /> : <ClickedCards />}
    </div>
  );
}
