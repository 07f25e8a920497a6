import { range } from "../../core/arrays.ts";
import { groupRows } from "../../core/cut-folds.ts";
import type { FlatTree } from "../../trees/model/builder.ts";
import { type Rankings, withRanks } from "../../trees/model/rankings.ts";
import { Traversal } from "../../trees/model/traversal.ts";
import { type Addend, BitSlices } from "./bit-slices.ts";
import { MOST_SLICED_LEAVES } from "./slice.ts";

/** The trees that one booster grew for one output: a tree a round. */
export interface Series {
  readonly offset: number;
  readonly trees: readonly FlatTree[];
  readonly rankings: Rankings | undefined;
}

/** Trees that read the rows alike, and so go down together. */
interface Group {
  readonly traversal: Traversal;
  readonly rankings: Rankings | undefined;
  readonly count: number;
}

/** Fewer rows are quicker to walk down the trees. */
const FEWEST_SLICED_ROWS = 8;
/** A slice answers every test for every row, so trees that share few columns are quicker to walk too. */
const MOST_COLUMNS_PER_TREE = 3;

/** The mean of some boosters' scores. Each booster is a `Series` for each output. */
export class TreeSum {
  readonly offset: Float64Array;
  readonly weight: number;
  /** Round by round. */
  readonly addends: Addend[] = [];
  /** How many addends the first 0, 1, 2… rounds have. */
  readonly #roundEnds = [0];
  readonly #areSmall: boolean;
  /** Each is made on first use. */
  #slices: BitSlices | undefined;
  #groups: Group[] | undefined;
  /** Each addend's position among the groups' trees. */
  readonly #places: Int32Array;

  constructor(boosters: readonly (readonly Series[])[], rounds: number) {
    this.weight = 1 / boosters.length;
    // Summed from the first, so that equal offsets come back exactly.
    this.offset = Float64Array.from(boosters[0], ({ offset: first }, output) =>
      boosters.reduce((mean, own) => mean + this.weight * (own[output].offset - first || 0), first),
    );
    for (let round = 0; round < rounds; round++) {
      for (const booster of boosters) {
        booster.forEach(({ trees, rankings }, output) => {
          if (round < trees.length) this.addends.push({ flat: trees[round], output, rankings });
        });
      }
      this.#roundEnds.push(this.addends.length);
    }
    this.#areSmall = this.addends.every(({ flat }) => flat.nodes.count < 2 * MOST_SLICED_LEAVES);
    this.#places = new Int32Array(this.addends.length);
  }

  /** The scores of encoded rows, rows × outputs, after each of the rising `sizes` of rounds. */
  *scores(values: Float64Array, width: number, sizes: readonly number[]): Generator<Float64Array> {
    const rowCount = values.length / width;
    const scores = new Float64Array(rowCount * this.offset.length);
    for (let at = 0; at < scores.length; at++) scores[at] = this.offset[at % this.offset.length];
    if (this.#areSmall && rowCount >= FEWEST_SLICED_ROWS && sizes.length === 1) {
      this.#slices ??= new BitSlices(this.addends, this.weight);
      if (this.#slices.columnCount <= MOST_COLUMNS_PER_TREE * this.addends.length) {
        this.#slices.add(values, width, this.#roundEnds[sizes[0]], scores);
        return yield scores;
      }
    }
    const keys = this.#findLeaves(values, width, rowCount);
    let added = 0;
    for (const size of sizes) {
      this.#add(keys, rowCount, added, (added = this.#roundEnds[size]), scores);
      yield scores;
    }
  }

  #findLeaves(values: Float64Array, width: number, rowCount: number): Int32Array {
    const keys = new Int32Array(rowCount * this.addends.length);
    let start = 0;
    for (const { traversal, rankings, count } of (this.#groups ??= this.#makeGroups())) {
      const own = keys.subarray(start, (start += count * rowCount));
      traversal.findLeaves(withRanks(values, width, rankings), width, own, false);
    }
    return keys;
  }

  #makeGroups(): Group[] {
    const { addends } = this;
    let place = 0;
    return groupRows(range(addends.length), (at) => addends[at].rankings).map((positions) => {
      for (const at of positions) this.#places[at] = place++;
      return {
        traversal: new Traversal(Array.from(positions, (at) => addends[at].flat.nodes)),
        rankings: addends[positions[0]].rankings,
        count: positions.length,
      };
    });
  }

  #add(keys: Int32Array, rowCount: number, start: number, end: number, scores: Float64Array): void {
    const { weight, addends } = this;
    const outputs = this.offset.length;
    for (let at = start; at < end; at++) {
      const { flat, output } = addends[at];
      const steps = flat.answers.values;
      for (
        let key = this.#places[at] * rowCount, cell = output;
        cell < scores.length;
        cell += outputs
      ) {
        scores[cell] += weight * steps[keys[key++]];
      }
    }
  }
}
