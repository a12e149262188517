// Check a file.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Reading, Report } from "../../shared/calls";
import { t } from "../language";
import { Picker, Sentences, TaskState, UndoAndRedo } from "../parts/controls";
import { Sheet } from "../parts/drawings";
import { FirstRows } from "../parts/first_rows";
import { HowItWasRead, ReadingOptions } from "../parts/reading";
import { type Jump, LineLink, TextBox } from "../parts/text_box";
import {
  asked,
  asking,
  type Checked,
  checkFiles,
  checking,
  checkText,
  following,
  makeCards,
  results,
  setText,
  showLine,
} from "./state";

const setReading = (reading: Reading): void => asking.update({ reading });

interface VerdictProps {
  report: Report;
  jump: Jump;
  onCards?: () => void;
}

function Verdict({ report, jump, onCards }: VerdictProps): VNode {
  const [look, heading] =
    report.valid === null
      ? ["unread", t("Not checked")]
      : report.valid
        ? ["valid", t("Valid")]
        : ["invalid", t("Not valid")];
  // The guesses about a plain table say what it was taken for.
  const isPlain = ["blocks", "matrix"].includes(report.format ?? "");
  const format = isPlain ? "" : t("the format is {name}", { name: report.format ?? "" });
  const rules = report.broken_rules.map(({ summary, witness }) =>
    t("{rule}; for example, {example}", { rule: summary, example: witness.message }),
  );
  return (
    <article class={`panel verdict ${look}`}>
      <h3>{heading}</h3>
      <p>
        {report.name && <b>{report.name}: </b>}
        {report.summary} {report.line ? <LineLink line={report.line} jump={jump} /> : null}
      </p>
      <Sentences class="warnings" texts={report.warnings} />
      <ul class="sentences faults">
        {report.faults.map(({ line, message }) => (
          <li>
            {line ? <LineLink line={line} jump={jump} /> : null} {message}
          </li>
        ))}
      </ul>
      <Sentences texts={rules} />
      {report.format && (
        <HowItWasRead
          isOpen
          guesses={[format, report.reading ?? ""]}
          setAside={report.set_aside}
          jump={jump}
        />
      )}
      {report.matrix && (
        <div
          class="matrix"
          style={{ "--width": report.matrix.width }}
          tabIndex={0}
          role="group"
          aria-label={t("The incidence matrix")}
        >
          <Sheet
            page={report.matrix}
            pixels={1400}
            label={
              report.valid
                ? t("The incidence matrix")
                : t("The incidence matrix, with the faults above marked")
            }
          />
        </div>
      )}
      {onCards && report.valid && ["deck", "projective-plane"].includes(report.judged_as ?? "") && (
        <button onClick={onCards}>{t("Make cards of it")}</button>
      )}
    </article>
  );
}

function Result({ checked: { counts, reports, table, file } }: { checked: Checked }): VNode {
  const total = counts.valid + counts.invalid + counts.unread;
  // A line of an archive may be in any of its files.
  const jump = table || total === 1 ? (line: number) => showLine(file, line) : null;
  return (
    <>
      {total > 1 && (
        <p class="said">
          {t("{name}: {valid} valid, {invalid} not valid, {unread} not checked.", {
            name: file.name,
            ...counts,
          })}{" "}
          {reports.length < total && t("The first of each kind are shown.")}
        </p>
      )}
      {reports.map((report) => (
        <Verdict
          report={report}
          jump={jump}
          onCards={total === 1 ? () => makeCards(file) : undefined}
        />
      ))}
      {table && asked.value.files.length === 1 && (
        <section class="panel blue">
          <h3>{t("The first rows")}</h3>
          <FirstRows
            table={table}
            reading={asked.value.reading}
            set={setReading}
            isInDoubt={counts.unread === total}
          />
        </section>
      )}
    </>
  );
}

export function CheckScreen(): VNode {
  const { text, reading } = asked.value;
  const end = useRef<HTMLParagraphElement>(null);
  const [first] = results.value;
  useEffect(() => {
    const verdict = end.current?.nextElementSibling;
    if (verdict && verdict.getBoundingClientRect().top > innerHeight - 150)
      verdict.scrollIntoView();
  }, [first]);
  const verdicts = results.value.flatMap(({ reports }) =>
    reports.slice(0, 1).map(({ summary }) => summary),
  );
  return (
    <div class="narrow">
      <section class="panel blue">
        <h2>{t("Is it right?")}</h2>
        <div class="drop-zone">
          <Picker
            label={t("Choose a file")}
            class="inviting"
            takes="several"
            onFiles={checkFiles}
          />
          <p class="hint">
            {t(
              "Or drop it here: a deck, an incidence matrix, a design or Latin squares, as text, CSV or xlsx. It never leaves this device.",
            )}
          </p>
        </div>
        <TextBox label={t("Or paste it")} rows={6} value={text} set={setText} />
        <div class="deck-top">
          <button disabled={!text.trim()} onClick={() => checkText()}>
            {t("Check")}
          </button>
          <UndoAndRedo steps={asking} />
        </div>
        <ReadingOptions of="anything" reading={reading} set={setReading} />
        <p class="hint">
          {t(
            "Only the fano command reads files over 64 MB or packed with tar, bzip2 or xz, finds symmetries, compares designs, and checks Hanoi and hourglass puzzles.",
          )}
        </p>
      </section>
      <TaskState task={checking} />
      <TaskState task={following} />
      <p ref={end} class="unseen" role="status">
        {verdicts.join(". ")}
      </p>
      {results.value.map((checked) => (
        <Result checked={checked} />
      ))}
    </div>
  );
}
