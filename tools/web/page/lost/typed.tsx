// Lost cards, from a list of those that are left.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { Completion, Reading, TypedDeck } from "../../shared/calls";
import { t } from "../language";
import {
  Area,
  Cross,
  failureIn,
  Picker,
  Problem,
  Progress,
  Sentences,
  TaskState,
} from "../parts/controls";
import { Thumbnail } from "../parts/drawings";
import { FirstRows } from "../parts/first_rows";
import { KeepPictures } from "../parts/keep_pictures";
import { HowItWasRead, readingAfterEdit, ReadingOptions } from "../parts/reading";
import { ListProblem, StillTyping, TextBox, typingLine } from "../parts/text_box";
import { setPicture, takeLostFiles, taking } from "./adding";
import { missingHeading, Reprint } from "./reprint";
import { Chips, Slips } from "./slips";
import { losing, lost, update } from "./state";
import {
  answer,
  firstRows,
  missingCards,
  reprintOptions,
  rewrite,
  search,
  searching,
} from "./typed_deck";

function PicturedReprint({ missing }: { missing: string[][] }): VNode {
  const symbols = missingCards.plan.value?.project.symbols ?? [];
  const needed = new Set(missing.flat());
  const { pictures } = lost.value;
  return (
    <Reprint preview={missingCards} options={reprintOptions.value}>
      <h3>{t("A picture for each symbol")}</h3>
      <Area tasks={[taking]}>
        <div class="row">
          <Picker
            label={t("Add pictures")}
            takes="several"
            accept="image/*"
            onFiles={takeLostFiles}
          />
          <p class="hint">
            {t("Or drop them here. Each goes to the symbol that its file is named after.")}
          </p>
        </div>
      </Area>
      <KeepPictures part={lost.value} />
      <ul class="tiles pictured">
        {symbols
          .filter(({ name }) => needed.has(name))
          .map(({ name, forms: [form] }) => (
            <li key={name} class="tile">
              <Thumbnail form={form} />
              <span class="name" dir="auto">
                {name}
              </span>
              <Picker
                label={t("Picture")}
                name={t("Picture for {name}", { name })}
                accept="image/*"
                onFiles={([file]) => setPicture(name, file)}
              />
              {form.picture && (
                <Cross
                  label={t("Remove the picture for {name}", { name })}
                  onClick={() => update({ pictures: pictures.filter((one) => one.name !== name) })}
                />
              )}
            </li>
          ))}
      </ul>
    </Reprint>
  );
}

function headingOf({ missing }: Completion): string {
  return missing ? missingHeading(missing.length) : t("No full deck was found");
}

function Missing({ completion }: { completion: Completion }): VNode {
  const { missing, unique, explanation, remarks } = completion;
  const certain = new Set(completion.common?.map((card) => card.toSorted().join("\n")));
  const cards = missing ?? completion.addable ?? [];
  return (
    <>
      <section class={missing ? "panel green" : "panel red"}>
        <h2>{headingOf(completion)}</h2>
        {missing && missing.length > 0 && (
          <p class="said">
            {unique
              ? t("This is the only answer.")
              : unique === false
                ? t("This is one of several answers.")
                : t("It is not known whether this is the only answer.")}
          </p>
        )}
        <p class="sentence">{completion.headline || completion.summary}</p>
        <ol class="missing">
          {cards.map((card) => (
            <li>
              <Chips names={card} />
              {!unique && certain.has(card.toSorted().join("\n")) && (
                <b>* {t("in every answer")}</b>
              )}
            </li>
          ))}
        </ol>
        <Sentences texts={remarks} />
        {explanation && (
          <details>
            <summary>{t("Why")}</summary>
            <Sentences texts={explanation} />
          </details>
        )}
      </section>
      {missing && missing.length > 0 && <PicturedReprint missing={missing} />}
    </>
  );
}

/** A line that is half typed may be all that is wrong, unless each slip is elsewhere. */
function mayBeUnfinished({ completion, slips }: TypedDeck): boolean {
  if (typingLine.value === 0 || completion?.missing) return false;
  const isNear = (line: number, count: number): boolean =>
    typingLine.value >= line && typingLine.value < line + count;
  return slips.length === 0 || slips.some(({ line, blocks }) => isNear(line, blocks.length));
}

export function TypedCards(): VNode {
  const { deck, problem } = answer.value ?? {};
  const { text, reading, pictures } = lost.value;
  const status = useRef<HTMLSpanElement>(null);
  const onMend = (cards: string[][]): void => {
    // The button is about to go.
    status.current?.focus({ preventScroll: true });
    void rewrite(cards);
  };
  const setText = (edited: string, isKey: boolean): void => {
    losing.edit({ text: edited, reading: readingAfterEdit(reading, text, edited) }, isKey);
  };
  const setReading = (changed: Reading): void => update({ reading: changed });
  const clear = (): void => {
    update({ text: "", reading: {}, pictures: [], layouts: [] }, t("Your list was cleared."));
  };
  const isUnfinished = deck && mayBeUnfinished(deck);
  const settled = isUnfinished ? null : deck;
  return (
    <>
      <section class="panel yellow">
        <TextBox
          label={t(
            "The cards that you still have: one on each line, with commas between the symbols",
          )}
          rows={10}
          value={text}
          set={setText}
        />
        <div class="row">
          <Picker label={t("Choose a file")} onFiles={takeLostFiles} />
          {(text || pictures.length > 0) && <button onClick={clear}>{t("Start again")}</button>}
          {searching.wasCancelled.value && <button onClick={search}>{t("Check")}</button>}
          <span ref={status} role="status" tabIndex={-1}>
            {settled && t("{n} card was read.|{n} cards were read.", { n: settled.cards.length })}{" "}
            {settled && !settled.completion && t("These cards do not fit together")}
            <span class="unseen">{settled?.completion && headingOf(settled.completion)}</span>
          </span>
        </div>
        <Progress task={taking} />
        <Problem text={failureIn("", [taking])} />
        {problem && <ListProblem problem={problem} />}
        {isUnfinished && <StillTyping />}
        {settled && <Sentences class="warnings" texts={settled.warnings} />}
        {firstRows.value && (
          <FirstRows
            table={firstRows.value}
            reading={reading}
            set={setReading}
            isInDoubt={!!problem}
          />
        )}
        {settled && <HowItWasRead guesses={[settled.reading]} setAside={settled.set_aside} />}
        <ReadingOptions of="deck" reading={reading} set={setReading} />
      </section>
      <TaskState task={searching} />
      {settled &&
        (settled.completion ? (
          <Missing completion={settled.completion} />
        ) : (
          <Slips deck={settled} onMend={onMend} />
        ))}
    </>
  );
}
