/*
 * Path-dependent Shapley values of one tree.
 *
 * Let each column be known with chance t. A row follows its own way at a split on a known column, and
 * otherwise goes both ways, as the training rows did. A column's Shapley value is the integral over t of
 * what knowing it adds to the expected output. That is a polynomial in t, so a few points give it exactly.
 *
 * A row is *on course* at a split if it took this path at every earlier split on the same column. If
 * their shares multiply to z, the path has survived them with chance f = t + z(1 − t). The row then
 * strays to the side that is not its own, of share s, with chance zs(1 − t)/f. Off course, the column is
 * known to be unknown, and the chances are the plain shares.
 *
 * Going down, `reach` is the chance of getting to a node. Going up, `expected` is the output from there
 * on. A split adds ∫ reach × zs/f² × (expected on the row's side − expected on the other) to its column.
 */
import { remember } from "../../core/data/dataset.ts";
import { childOf, leftOf, testOf } from "../../trees/model/nodes.ts";
import { pin, pinnedArrays } from "../../trees/pinned.ts";
import { gaussLegendre, type Quadrature } from "./quadrature.ts";
import type { TreeGame } from "./tree-game.ts";

/** Rows go down a tree together, so that what depends on the split alone is worked out once. */
const MOST_BLOCK_ROWS = 128;
const BLOCK_CELLS = 2 ** 15;
/** Beyond 81 columns the integrands are so smooth that this many points × √columns reach rounding error. */
const POINTS_PER_ROOT = 4.5;
const OFF_COURSE = 2;

/** Encoded rows, and where their values go. */
export interface Explained {
  readonly rowCount: number;
  readonly table: Float64Array;
  readonly width: number;
  /** Rows × `valueWidth`. The table's column c adds to `places[c]`. */
  readonly values: Float64Array;
  readonly valueWidth: number;
  readonly places: Int32Array;
}

/** Working memory. Nothing in it outlives a call of `addTreeValues`. */
const room = /* @__PURE__ */ pinnedArrays<{
  /** By depth and row: the side that it takes, or `OFF_COURSE`. */
  sides: Int32Array;
  /** By depth, row and point. */
  reach: Float64Array;
  /** By depth, side, row and point. */
  expected: Float64Array;
  /** By depth and point: z(1 − t)/f, and the point's weight × z/f². */
  strays: Float64Array;
  gains: Float64Array;
  /** See `setChances`. */
  chances: Float64Array;
}>();

const rules = /* @__PURE__ */ new Map<number, Quadrature>();

/** Some rows on their way through one tree. */
interface Walk {
  readonly game: TreeGame;
  readonly rows: Explained;
  readonly rule: Quadrature;
  readonly first: number;
  readonly count: number;
  /** By depth, the split on the path. */
  readonly path: number[];
}

/** Adds the tree's values to those of `rows`. */
export function addTreeValues(game: TreeGame, rows: Explained): void {
  const { breadth, depth: height, tour } = game;
  if (height === 0) return;
  const pointCount = Math.ceil(Math.min(breadth / 2, POINTS_PER_ROOT * Math.sqrt(breadth)));
  const rule = remember(rules, pointCount, () => gaussLegendre(pointCount));
  const cellsPerRow = (height + 1) * pointCount;
  makeRoom(cellsPerRow);
  const blockRows = Math.min(MOST_BLOCK_ROWS, Math.floor(room.reach.length / cellsPerRow));
  for (let first = 0; first < rows.rowCount; first += blockRows) {
    const count = Math.min(blockRows, rows.rowCount - first);
    const walk: Walk = { game, rows, rule, first, count, path: [] };
    room.reach.fill(1, 0, count * pointCount);
    let depth = 0;
    for (const node of tour) {
      if (node < 0) ascend(walk, ~node, --depth);
      else descend(walk, node, depth++);
    }
  }
}

function makeRoom(cellsPerRow: number): void {
  if (cellsPerRow <= room.reach?.length) return;
  const cells = Math.max(2 * cellsPerRow, BLOCK_CELLS);
  pin(room, {
    sides: new Int32Array(cells),
    reach: new Float64Array(cells),
    expected: new Float64Array(2 * cells),
    strays: new Float64Array(cells),
    gains: new Float64Array(cells),
    chances: new Float64Array(6),
  });
}

/** Finds each row's side at `node`, and its chance of getting there. */
function descend(walk: Walk, node: number, depth: number): void {
  const { game, rule, count, path } = walk;
  const { nodes } = game.flat;
  const { strays, gains } = room;
  findSides(walk, node, depth * count);
  const earlier = game.earlier[node];
  if (earlier >= 0) markOffCourse(depth * count, (earlier >> 1) * count, earlier & 1, count);
  const { points, weights } = rule;
  const cover = game.covers[node];
  for (let point = 0; point < points.length; point++) {
    const unknown = 1 - points[point];
    const survival = points[point] + cover * unknown;
    strays[depth * points.length + point] = (cover * unknown) / survival;
    gains[depth * points.length + point] = (weights[point] * cover) / (survival * survival);
  }
  path[depth] = node;
  if (depth === 0) return;
  setChances(node - leftOf(nodes, path[depth - 1]), game.shares[node]);
  passDown(depth - 1, count, points.length);
}

function findSides({ game, rows, first, count }: Walk, node: number, here: number): void {
  const { sides } = room;
  const { nodes } = game.flat;
  const { table, width } = rows;
  const test = testOf(nodes, node);
  if (test.kind !== "threshold") {
    const left = leftOf(nodes, node);
    for (let row = 0; row < count; row++) {
      sides[here + row] = childOf(nodes, node, table, (first + row) * width) - left;
    }
    return;
  }
  // Most splits are of this kind, and reading it once for all the rows saves about a fifth of the time.
  const { column, threshold } = test;
  const missingSide = +test.missingGoesRight;
  for (let row = 0, cell = first * width + column; row < count; row++, cell += width) {
    const value = table[cell];
    sides[here + row] = +(value > threshold) | (+(value !== value) & missingSide);
  }
}

/** Marks the rows that did not take `side` at an earlier split. A branch here could not be predicted. */
function markOffCourse(here: number, earlier: number, side: number, count: number): void {
  const { sides } = room;
  for (let row = 0; row < count; row++) {
    sides[here + row] += +(sides[earlier + row] !== side) * (OFF_COURSE - sides[here + row]);
  }
}

/** The reach of a child, from that of its parent at `depth`. */
function passDown(depth: number, count: number, pointCount: number): void {
  const { reach, strays, sides, chances } = room;
  const span = (count * pointCount) | 0;
  const start = (depth * pointCount) | 0;
  const end = (start + pointCount) | 0;
  for (let row = 0, cell = (depth * span) | 0; row < count; row++) {
    const side = sides[depth * count + row] << 1;
    const fixed = chances[side];
    const slope = chances[side | 1];
    for (let at = start; at < end; at = (at + 1) | 0, cell = (cell + 1) | 0) {
      reach[(cell + span) | 0] = reach[cell] * (fixed + slope * strays[at]);
    }
  }
}

/** Joins what the children of `node` expect, and credits its column with their difference. */
function ascend({ game, rows, rule, first, count, path }: Walk, node: number, depth: number): void {
  const { reach, expected, strays, gains, sides, chances } = room;
  const { outputs, flat } = game;
  const { values, valueWidth } = rows;
  const pointCount = rule.points.length | 0;
  const span = (count * pointCount) | 0;
  const left = leftOf(flat.nodes, node);
  const lefts = (2 * (depth + 1) * span) | 0;
  const rights = (lefts + span) | 0;
  if (!Number.isNaN(outputs[left])) expected.fill(outputs[left], lefts, rights);
  if (!Number.isNaN(outputs[left + 1])) expected.fill(outputs[left + 1], rights, rights + span);
  const own = ((2 * depth + (depth && node - leftOf(flat.nodes, path[depth - 1]))) * span) | 0;
  const here = (depth * span) | 0;
  const start = (depth * pointCount) | 0;
  const end = (start + pointCount) | 0;
  const place = first * valueWidth + rows.places[game.columns[node]];
  setChances(0, game.shares[left]);
  for (let row = 0, cell = 0; row < count; row++) {
    const side = sides[depth * count + row] << 1;
    const fixed = chances[side];
    const slope = chances[side | 1];
    let gain = 0;
    for (let at = start; at < end; at = (at + 1) | 0, cell = (cell + 1) | 0) {
      const right = expected[(rights + cell) | 0];
      const gap = expected[(lefts + cell) | 0] - right;
      gain += gains[at] * reach[(here + cell) | 0] * gap;
      expected[(own + cell) | 0] = right + (fixed + slope * strays[at]) * gap;
    }
    values[place + row * valueWidth] -= slope * gain;
  }
}

/**
 * The chance of going to `side`, which has `share`, is fixed + slope × stray. This sets that pair for a
 * row whose own side is the left, one whose own is the right, and one that is off course.
 */
function setChances(side: number, share: number): void {
  const { chances } = room;
  chances[2 * side] = 1;
  chances[2 * side + 1] = share - 1;
  chances[2 - 2 * side] = 0;
  chances[3 - 2 * side] = share;
  chances[2 * OFF_COURSE] = share;
}
