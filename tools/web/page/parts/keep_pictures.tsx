// Asks before pictures go into a store that other pages on this device may be able to read.
import type { VNode } from "preact";

import type { Work } from "../deck/work";
import { t } from "../language";
import type { Lost } from "../lost/state";
import { isWithheld, keepsPictures } from "../store";

export function KeepPictures({ part }: { part: Work | Lost }): VNode | null {
  if (!isWithheld(part)) return null;
  const keep = <button onClick={() => (keepsPictures.value = true)}>{t("Keep them here")}</button>;
  return keepsPictures.value === null ? (
    <div class="question">
      <p>
        {t(
          "Shall this browser keep your pictures for next time? Other pages that you open from this device's disk may be able to read them.",
        )}
      </p>
      <div class="row">
        {keep}
        <button onClick={() => (keepsPictures.value = false)}>{t("Do not keep them")}</button>
      </div>
    </div>
  ) : (
    <div class="row">
      <p class="hint">{t("Your pictures, and this work with them, go when the page is closed.")}</p>
      {keep}
    </div>
  );
}
