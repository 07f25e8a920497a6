import { certainAnswers, regressionAnswers, toAnswers } from "../core/voting/answers.ts";
import { argmaxRows, range } from "../core/arrays.ts";
import type { Ballots } from "../core/voting/ballots.ts";
import { show, showList, TreemootError } from "../core/errors.ts";
import {
  isLabel,
  type Label,
  MAX_CLASSES,
  positionsOf,
  sortedLabels,
} from "../core/data/labels.ts";
import { isList } from "../core/options.ts";

/** Rows × members: the label that each member votes for. */
export type VoteTable<T extends Label = Label> = readonly ArrayLike<T>[];
/** Members × rows × classes. A row that does not sum to 1 is averaged as it is, then rescaled. */
export type ProbabilityTable = readonly (readonly ArrayLike<number>[])[];
/** Rows × members: the number that each member predicts. */
export type PredictionTable = readonly ArrayLike<number>[];

/** What a measure reads from each member. */
export type MemberOutput = "votes" | "probabilities" | "predictions";

/** A raw table that has been checked, and is read a block of rows at a time. */
export interface CheckedTable {
  readonly rowCount: number;
  readonly memberCount: number;
  readonly classCount: number;
  read(start: number, end: number): Pick<Ballots, "keys" | "answers">;
}

/** Checks a table that is not empty. `owner` names the caller in errors. */
export function checkTable(owner: string, output: MemberOutput, table: unknown[]): CheckedTable {
  if (output === "probabilities") return checkProbabilities(owner, table);
  const isVotes = output === "votes";
  const memberCount = (table[0] as ArrayLike<unknown>).length;
  if (memberCount === 0) throw new TreemootError(`${owner}: the table has no members.`);
  const rows = table as ArrayLike<Label>[];
  const type = typeof rows[0][0];
  const labels = new Set<Label>();
  for (let row = 0; row < rows.length; row++) {
    const cells = rows[row];
    if (!hasLength(cells, memberCount)) {
      throw badShape(owner, `row ${row}`, cells, `${memberCount} ${output}, one for each member`);
    }
    for (let member = 0; member < memberCount; member++) {
      const cell = cells[member];
      if (!(isVotes ? isLabel(cell) && typeof cell === type : Number.isFinite(cell))) {
        const allowed = isVotes ? "labels of one type" : "finite numbers";
        throw new TreemootError(
          `${owner}: the table at row ${row}, member ${member} is ${show(cell)}, ` +
            `but it must hold rows × members ${output}, all ${allowed}.`,
        );
      }
      if (isVotes) labels.add(cell);
    }
  }
  if (labels.size > MAX_CLASSES) {
    throw new TreemootError(
      `${owner}: the table has ${labels.size} distinct labels, and the limit is ${MAX_CLASSES} ` +
        "classes. For regressors' predictions, use predictionStd.",
    );
  }
  const positions = positionsOf(sortedLabels(labels));
  const read = (start: number, end: number): Pick<Ballots, "keys" | "answers"> => {
    const count = end - start;
    const cells = new Float64Array(memberCount * count);
    for (let row = 0; row < count; row++) {
      for (let member = 0; member < memberCount; member++) {
        const cell = rows[start + row][member];
        cells[member * count + row] = (isVotes ? positions.get(cell) : cell) as number;
      }
    }
    const shared = isVotes ? certainAnswers(labels.size) : regressionAnswers(cells);
    const keys = isVotes ? new Int32Array(cells) : range(cells.length);
    return { keys, answers: new Array(memberCount).fill(shared) };
  };
  return { rowCount: rows.length, memberCount, classCount: labels.size, read };
}

function checkProbabilities(owner: string, table: unknown[]): CheckedTable {
  const members = table as ArrayLike<number>[][];
  const rowCount = members[0].length;
  const classCount = members[0][0]?.length;
  if (rowCount > 0 && !isList(members[0][0])) {
    throw new TreemootError(
      `${owner}: the table must hold members × rows × classes probabilities, ` +
        `but member 0, row 0 is ${show(members[0][0])}.`,
    );
  }
  for (let member = 0; member < members.length; member++) {
    if (hasLength(members[member], rowCount)) continue;
    throw badShape(owner, `member ${member}`, members[member], `${rowCount} rows, like member 0`);
  }
  const read = (start: number, end: number): Pick<Ballots, "keys" | "answers"> => {
    const count = end - start;
    const keys = new Int32Array(members.length * count);
    const answers = members.map((rows, member) => {
      const values = new Float64Array(count * classCount);
      for (let row = 0; row < count; row++) {
        const shares = rows[start + row];
        if (!hasLength(shares, classCount) || !copyShares(shares, values, row * classCount)) {
          const allowed = `${classCount} finite probabilities, none negative and not all 0`;
          throw badShape(owner, `member ${member}, row ${start + row}`, shares, allowed);
        }
        keys[member * count + row] = row;
      }
      return toAnswers({ values, votes: argmaxRows(values, classCount) }, classCount);
    });
    return { keys, answers };
  };
  return { rowCount, memberCount: members.length, classCount: classCount || 1, read };
}

/** Copies `shares` to `values` from `start` on, and tells whether they are usable. */
function copyShares(shares: ArrayLike<number>, values: Float64Array, start: number): boolean {
  let total = 0;
  for (let label = 0; label < shares.length; label++) {
    const share = shares[label];
    if (typeof share !== "number" || share < 0) return false;
    total += values[start + label] = share;
  }
  return total > 0 && total < Infinity;
}

function hasLength(list: unknown, length: number): boolean {
  return isList(list) && list.length === length;
}

function badShape(owner: string, place: string, found: unknown, allowed: string): TreemootError {
  const shown = isList(found) ? `[${showList(Array.from(found))}]` : show(found);
  return new TreemootError(
    `${owner}: the table at ${place} is ${shown}, but it must hold ${allowed}.`,
  );
}
