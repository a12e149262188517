// People in groups, round after round, and who has then met whom.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

import type { Round, Schedule } from "../../shared/calls";
import { t } from "../language";
import { Chips } from "../lost/slips";
import { PaperChoice } from "../parts/card_choices";
import { Picker, Sentences, TaskState, UndoAndRedo } from "../parts/controls";
import { Amount, type Bound, Text, Tick } from "../parts/fields";
import { ListProblem, TextBox } from "../parts/text_box";
import {
  answer,
  type Gathering,
  gathering,
  grouping,
  mix,
  mixing,
  nobody,
  paper,
  print,
  printing,
  regroup,
  takeNames,
  taking,
} from "./state";

/** The value of a control, and the way to change it, for one member of the gathering. */
function member<Key extends keyof Gathering>(key: Key): Bound<Gathering[Key]> {
  return { value: gathering.value[key], set: (value) => regroup({ [key]: value }) };
}

function OneRound({ round, number }: { round: Round; number: number }): VNode {
  const entry = (title: string, names: string[]): VNode => (
    <>
      <dt>{title}</dt>
      <dd>
        <Chips names={names} />
      </dd>
    </>
  );
  return (
    <div>
      <h3>{t("Round {number}", { number })}</h3>
      <dl>
        {round.groups.map((names, i) => entry(t("Group {number}", { number: i + 1 }), names))}
        {round.resting.length > 0 && entry(t("Resting"), round.resting)}
      </dl>
    </div>
  );
}

function Rounds({ schedule }: { schedule: Schedule }): VNode {
  const { summary, warnings, people, rounds } = schedule;
  const namesAtOnce = 3000;
  const roundsAtOnce = Math.ceil(namesAtOnce / people.length);
  const shown = useSignal(roundsAtOnce);
  return (
    <section class="panel green">
      <h2>{t("The rounds")}</h2>
      <p class="sentence">{summary}</p>
      <Sentences class="warnings" texts={warnings} />
      <div class="row printing">
        <button class="primary" onClick={() => print(schedule)}>
          {t("Download PDF")}
        </button>
        <PaperChoice value={paper()} set={(chosen) => regroup({ paper: chosen })} />
      </div>
      <p class="hint">{t("It has a page for each round, and a slip for each person.")}</p>
      <TaskState task={printing} />
      <div class="rounds">
        {rounds.slice(0, shown.value).map((round, i) => (
          <OneRound round={round} number={i + 1} />
        ))}
      </div>
      {rounds.length > shown.value && (
        <button onClick={() => (shown.value += roundsAtOnce)}>{t("Show more rounds")}</button>
      )}
    </section>
  );
}

function Meetings({ people, meetings }: { people: string[]; meetings: number[] }): VNode {
  const heading = t("Who meets whom");
  const cell = (row: number, column: number): VNode => {
    const count = meetings[row * people.length + column];
    if (row === column) return <td class="self" />;
    return <td class={count > 1 ? "again" : count > 0 ? "once" : undefined}>{count}</td>;
  };
  return (
    <section class="panel blue">
      <h2>{heading}</h2>
      <p class="hint">{t("Each number says how often two people are in the same group.")}</p>
      <div class="meetings" tabIndex={0} role="group" aria-label={heading}>
        <table>
          <thead>
            <tr>
              <td />
              {people.map((name) => (
                <th scope="col">
                  <span dir="auto">{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {people.map((name, row) => (
              <tr>
                <th scope="row">
                  <span dir="auto">{name}</span>
                </th>
                {people.map((_, column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Wishes(): VNode {
  const { apart, together } = gathering.value;
  const stated = [apart && t("Never in the same group"), together && t("Always in the same group")];
  return (
    <details>
      <summary>
        {t("Keep people apart or together")}
        {(apart || together) && <mark>{stated.filter(Boolean).join(", ")}</mark>}
      </summary>
      <p class="hint">{t("Put two or more names on each line, with commas between them.")}</p>
      <div class="fields">
        <Text label={t("Never in the same group")} lines={2} {...member("apart")} />
        <Text label={t("Always in the same group")} lines={2} {...member("together")} />
      </div>
    </details>
  );
}

export function GroupsScreen(): VNode {
  const { text, apart, together, seed } = gathering.value;
  const { schedule, problem } = answer.value ?? {};
  return (
    <div class="narrow">
      <section class="panel yellow">
        <h2>{t("New groups in every round")}</h2>
        <TextBox
          label={t("The names, one on each line, or just the number of people")}
          rows={8}
          value={text}
          set={(edited, isKey) => grouping.edit({ text: edited }, isKey)}
        />
        <div class="fields">
          <Amount
            label={t("People in a group")}
            {...member("size")}
            least={2}
            most={1000}
            isWhole
          />
          <Amount
            label={t("Number of rounds")}
            hint={t("Automatic")}
            {...member("rounds")}
            least={1}
            most={100}
            isWhole
          />
          <p class="hint wide">
            {t("With no number of rounds, you get as many as we can make with no repeat.")}
          </p>
          <Tick
            label={t("Only full groups; the others take turns at resting")}
            {...member("sitOut")}
          />
        </div>
        <Wishes />
        <div class="deck-top">
          <div class="row">
            <Picker label={t("Choose a file")} onFiles={takeNames} />
            <button
              disabled={!text.trim()}
              onClick={() => (mixing.wasCancelled.value ? mix() : regroup({ seed: seed + 1 }))}
            >
              {t("Mix again")}
            </button>
            {(text || apart || together) && (
              <button onClick={() => grouping.change(nobody, t("Your list was cleared."))}>
                {t("Start again")}
              </button>
            )}
          </div>
          <UndoAndRedo steps={grouping} />
        </div>
        <TaskState task={taking} />
        {problem && <ListProblem problem={problem} />}
      </section>
      <TaskState task={mixing} />
      <p class="unseen" role="status">
        {schedule?.summary}
      </p>
      {schedule && <Rounds schedule={schedule} />}
      {schedule?.meetings && <Meetings people={schedule.people} meetings={schedule.meetings} />}
    </div>
  );
}
