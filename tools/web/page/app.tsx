// The frame around the five screens.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import { asset } from "./assets";
import { CheckScreen } from "./check/screen";
import { asking } from "./check/state";
import emblem from "./emblem.svg";
import { GroupsScreen } from "./groups/screen";
import { grouping } from "./groups/state";
import type { Steps } from "./history";
import { language, languageNames, t } from "./language";
import { LostScreen } from "./lost/screen";
import { losing } from "./lost/state";
import { MakeScreen } from "./make/screen";
import { making, setOptions, work } from "./make/state";
import { notices } from "./notices";
import { Cross, Dialog } from "./parts/controls";
import { EncodingDialog } from "./parts/encoding_dialog";
import { Choice } from "./parts/fields";
import { type Job, job, jobs } from "./route";
import { hasStoreFailed } from "./store";
import { TryScreen } from "./try_it";

/** Each screen, with the history that the keys and the notices undo there. */
export const screens: Record<Job, { Screen: () => VNode; steps?: Steps }> = {
  make: { Screen: MakeScreen, steps: making },
  try: { Screen: TryScreen },
  lost: { Screen: LostScreen, steps: losing },
  check: { Screen: CheckScreen, steps: asking },
  groups: { Screen: GroupsScreen, steps: grouping },
};

/** The cards follow, unless they were given a language of their own. */
function setLanguage(code: string): void {
  const follows = work.value.draft.options.language === language.value;
  language.value = code;
  notices.value = [];
  if (follows) setOptions({ language: code });
}

function Notices(): VNode {
  const { steps } = screens[job.value];
  return (
    <div class="notices" aria-live="polite">
      {notices.value.length > 0 && (
        <div class="notice">
          <ul tabIndex={0}>
            {notices.value.map((text) => (
              <li>{text}</li>
            ))}
          </ul>
          <Cross label={t("Close")} onClick={() => (notices.value = [])} />
        </div>
      )}
      {steps?.loss.value && (
        <div class="notice">
          <span>{steps.loss.value}</span>
          <button onClick={() => steps.undo()}>{t("Undo")}</button>
          <Cross label={t("Close")} onClick={() => (steps.loss.value = "")} />
        </div>
      )}
    </div>
  );
}

function Footer(): VNode {
  const licences = useSignal("");
  const show = async (): Promise<void> => {
    licences.value = new TextDecoder().decode(await asset("licences"));
  };
  return (
    <footer>
      <span>
        {t(
          "This page is one file, and works offline. Nothing that you give it leaves your device.",
        )}
      </span>
      <button class="quiet" onClick={() => void show()}>
        {t("Licences")}
      </button>
      {licences.value && (
        <Dialog title={t("Licences")} onClose={() => (licences.value = "")}>
          <pre lang="en">{licences.value}</pre>
        </Dialog>
      )}
    </footer>
  );
}

export function App(): VNode {
  const names: Record<Job, string> = {
    make: t("Make a deck"),
    try: t("Try it"),
    lost: t("Lost cards"),
    check: t("Check a file"),
    groups: t("Groups"),
  };
  const { Screen } = screens[job.value];
  document.documentElement.lang = language.value;
  document.title = `fano: ${names[job.value]}`;
  return (
    <>
      <header>
        <div class="brand">
          <img alt="" src={emblem} />
          <div>
            <h1>fano</h1>
            <p>{t("Your own Dobble (Spot It!) cards")}</p>
          </div>
        </div>
        <nav>
          {jobs.map((one) => (
            <a href={`#${one}`} aria-current={one === job.value ? "page" : undefined}>
              {names[one]}
            </a>
          ))}
        </nav>
        <Choice
          label={t("Language")}
          value={language.value}
          set={setLanguage}
          among={Object.entries(languageNames)}
        />
      </header>
      <main>
        <div class="lasting" role="alert">
          {hasStoreFailed.value && (
            <p class="problem">
              {t(
                "This browser's storage is full or forbidden, so your work will be lost when the page is closed. Use “Save the project”.",
              )}
            </p>
          )}
        </div>
        <Screen />
        <Notices />
        <EncodingDialog />
      </main>
      <Footer />
    </>
  );
}
