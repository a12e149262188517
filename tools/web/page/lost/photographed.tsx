// Lost cards, from photos of those that are left.
import type { VNode } from "preact";

import type { PhotographedCard, PhotosResult } from "../../shared/calls";
import { fileName } from "../../shared/helpers";
import { t } from "../language";
import { Cross, ignoreSecondClick, Picker, Sentences, TaskState } from "../parts/controls";
import { KeepPictures } from "../parts/keep_pictures";
import { takeLostFiles, taking } from "./adding";
import { shownPhotos } from "./album";
import { CutOuts } from "./cut_outs";
import {
  album,
  correct,
  cutOutUrls,
  photographedCards,
  photographedOptions,
  photographing,
  readAlbum,
  without,
} from "./photographed_deck";
import { missingHeading, Reprint } from "./reprint";
import { lost, update } from "./state";

const cardsRead = (cards: PhotographedCard[]): string =>
  t("{n} card was read.|{n} cards were read.", {
    n: cards.filter(({ verdict }) => verdict === "read").length,
  });

function Photo({ path, all }: { path: string; all: PhotographedCard[] }): VNode {
  const name = fileName(path);
  const cards = all.filter(({ photo }) => album.value?.paths[photo] === path);
  return (
    <li>
      <div class="outlined">
        <img alt={name} src={shownPhotos.get(path)} />
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
          {cards.map(({ verdict, outline }) => (
            <polygon class={verdict} points={outline.join(" ")} />
          ))}
        </svg>
        <Cross
          label={t("Remove {name}", { name })}
          onClick={() => update(without(path), t("{name} was removed.", { name }))}
        />
      </div>
      {cards.length > 0 ? (
        <p>{cardsRead(cards)}</p>
      ) : (
        <p class="problem">
          {t("No card was found. Remove this photo, and take it again on a dark table.")}
        </p>
      )}
      {cards
        .filter(({ message }) => message)
        .map((card) =>
          card.verdict === "unread" ? (
            <div class="problem">
              <p>{card.message}</p>
              <button onClick={() => correct({ card: all.indexOf(card) })}>
                {t("It is no card of my deck")}
              </button>
            </div>
          ) : (
            <p class="hint">{card.message}</p>
          ),
        )}
    </li>
  );
}

function Verdict({ result }: { result: PhotosResult }): VNode {
  const { sure, missing, doubts, new_symbols } = result;
  if (!sure || !missing)
    return (
      <section class="panel yellow">
        <h2>{t("Not sure yet")}</h2>
        <Sentences texts={doubts} />
      </section>
    );
  return (
    <>
      <section class="panel green">
        <h2>{missingHeading(missing.length)}</h2>
        <p>
          {t(
            "That is proved for the cards as they were read. The reading is no proof, so count your cards, and look over the symbols below.",
          )}
        </p>
        {new_symbols.length > 0 && (
          <p class="said">
            {t(
              "{n} symbol is on none of your cards. A word stands in for it.|{n} symbols are on none of your cards. Words stand in for them.",
              { n: new_symbols.length },
            )}
          </p>
        )}
      </section>
      {missing.length > 0 && (
        <Reprint preview={photographedCards} options={photographedOptions.value}>
          <p class="hint">{t("A photo does not show how large a card is, so measure one.")}</p>
        </Reprint>
      )}
    </>
  );
}

export function PhotographedCards(): VNode {
  const { paths = [], cards = [], result } = album.value ?? {};
  const hasPhotos = (lost.value.photos ?? []).length > 0;
  return (
    <>
      <section class="panel yellow">
        <div class="drop-zone">
          <div class="row">
            <Picker
              label={t("Add photos")}
              class="inviting"
              takes="several"
              accept="image/*"
              onFiles={takeLostFiles}
            />
            <Picker
              label={t("Take a photo")}
              class="camera"
              takes="camera"
              accept="image/*"
              onFiles={takeLostFiles}
            />
          </div>
          <p class="hint">
            {t(
              "Lay about a dozen cards at a time on a dark table, apart from each other, in even light. Your photos never leave this device.",
            )}
          </p>
        </div>
        <TaskState task={taking} />
        <TaskState task={photographing} />
        <div class="row">
          <p class="said" role="status">
            {album.value && cardsRead(cards)}
          </p>
          {photographing.wasCancelled.value && <button onClick={readAlbum}>{t("Check")}</button>}
          {hasPhotos && (
            <button
              onClick={() =>
                update({ photos: [], corrections: [], layouts: [] }, t("Your photos were cleared."))
              }
            >
              {t("Start again")}
            </button>
          )}
        </div>
        {album.value && !result && (
          <p>{t("It takes at least two cards to compare their symbols.")}</p>
        )}
        <ul class="photos" onClickCapture={ignoreSecondClick}>
          {paths.map((path) => (
            <Photo key={path} path={path} all={cards} />
          ))}
        </ul>
        <KeepPictures part={lost.value} />
      </section>
      {result && <Verdict result={result} />}
      {result && cutOutUrls.value.length > 0 && <CutOuts cards={cards} />}
    </>
  );
}
