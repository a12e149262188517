// The top of a list or table as a grid. A click moves its start, or takes a column in or out.
import type { VNode } from "preact";
import { useId } from "preact/hooks";

import type { Reading, Table } from "../../shared/calls";
import { t } from "../language";

interface FirstRowsProps {
  table: Table;
  reading: Reading;
  set: (reading: Reading) => void;
  /** The list was refused, perhaps because it is not clear where it starts. */
  isInDoubt: boolean;
}

/** The reading with that column taken in or out. Columns beyond the grid follow its last one. */
function withColumnToggled({ columns }: Table, reading: Reading, column: number): Reading {
  const areUsed = columns.map((role, i) => (role === "symbols") !== (i === column));
  const numbers = areUsed.flatMap((isUsed, i) => (isUsed ? [i + 1] : []));
  const wasLabels = columns[0] === "labels";
  return {
    ...reading,
    columns: numbers.join() + (areUsed.at(-1) ? "-" : ""),
    label_column: wasLabels ? !areUsed[0] : reading.label_column,
  };
}

export function FirstRows({ table, reading, set, isInDoubt }: FirstRowsProps): VNode {
  const { rows, columns } = table;
  const group = useId();
  const first = rows.find((row) => row.is_used);
  const isStartKnown = !isInDoubt || reading.header_lines !== undefined;
  const hasLabels = rows.some(({ label }) => label);
  const usedCount = columns.filter((role) => role === "symbols").length;
  const roles = { symbols: t("Symbols"), labels: t("Labels"), unused: t("Not used") };
  return (
    <div class="first-rows" tabIndex={0} role="group" aria-label={t("The first rows")}>
      <table>
        <thead>
          <tr>
            <th>{t("Start at")}</th>
            {hasLabels && <th class="labels">{roles.labels}</th>}
            {columns.map((role, column) => (
              <th class={role}>
                <label class="tick">
                  <input
                    type="checkbox"
                    aria-label={t("Symbols in column {number}", { number: column + 1 })}
                    checked={role === "symbols"}
                    disabled={role === "symbols" && usedCount === 1}
                    onChange={() => set(withColumnToggled(table, reading, column))}
                  />
                  {roles[role]}
                </label>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr class={row.is_used ? "" : "unused"}>
              <th>
                <label class="tick">
                  <input
                    type="radio"
                    name={group}
                    aria-label={t("Start at line {number}", { number: row.line })}
                    checked={isStartKnown && row === first}
                    onChange={() => set({ ...reading, header_lines: row.line - 1 })}
                  />
                  {row.line}
                  {!row.is_used && (
                    <small>
                      {row.line < (first?.line ?? Infinity) ? t("Heading") : roles.unused}
                    </small>
                  )}
                </label>
              </th>
              {hasLabels && <td class="labels">{row.label}</td>}
              {columns.map((role, column) => (
                <td class={role} dir="auto">
                  {row.cells[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
