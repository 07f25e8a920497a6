// Lets a model recognise its training rows, in any order, without holding them. Each row is hashed
// with its target. The sum of the hashes knows the whole table, and a few of the hashes, the
// "witnesses", show when other rows include a part of it.
import { positiveIndices } from "./arrays.ts";
import { remember } from "./data/dataset.ts";
import { hashText } from "./hash.ts";
import type { Targets } from "./data/labels.ts";
import type { Model } from "./model.ts";
import type { Rows } from "./data/rows.ts";
import type { Schema } from "./data/schema.ts";

export interface Fingerprint {
  readonly rowCount: number;
  readonly sum: number;
  /** The least hashes among those of the rows that occur once. */
  readonly witnesses: readonly number[];
  /** How often a fresh table of the same size is expected to hold a given witness's twin. */
  readonly twinRate: number;
}

/** Labelled rows, such as a `Dataset`'s. */
export type Labelled = { readonly rows: Rows; readonly targets: Targets };
/** Only rows of positive weight count. */
type Weighted = { readonly weights: Float64Array };

/** Models are frozen, and members are made before their table is hashed, so it is kept beside them. */
export const fingerprints = /* @__PURE__ */ new WeakMap<Model, Fingerprint>();

const WITNESSES = 32;
/** Twins are counted among about this many rows: those with the least hashes. */
const SURVEYED_ROWS = 1024;
/** Witnesses are believed if chance would produce as many less than once in e¹⁴, about a million. */
const LEAST_SURPRISE = 14;

/** Gives `model`, or each of its members, the fingerprint of the rows that it was trained on. */
export function markTrainingRows<M extends Model>(model: M, data: Labelled, sample: Weighted): M {
  const made = new Map<Schema, Fingerprint>();
  for (const reader of readersOf(model)) {
    const { schema } = reader;
    // A user's learner may hand back a model that was trained elsewhere.
    if (!schema || fingerprints.has(reader)) continue;
    const take = (): Fingerprint => toFingerprint(hashCounted(data, sample, schema));
    fingerprints.set(reader, remember(made, schema, take));
  }
  return model;
}

/** Whether `given` are just the rows that one of `models` was trained on, or include some of them. */
export function findTrainingRows(
  models: readonly Model[],
  given: Labelled & Weighted,
): "all" | "some" | undefined {
  const hashed = new Map<Schema, Uint32Array>();
  const checked = new Set<Fingerprint>();
  for (const reader of models.flatMap(readersOf)) {
    const { schema } = reader;
    const fingerprint = fingerprints.get(reader);
    if (!schema || !fingerprint || checked.has(fingerprint)) continue;
    checked.add(fingerprint);
    const hashes = remember(hashed, schema, () => hashCounted(given, given, schema));
    if (hashes.length === fingerprint.rowCount && sumOf(hashes) === fingerprint.sum) return "all";
    if (hasWitnesses(hashes, fingerprint)) return "some";
  }
  return undefined;
}

/** The models that read the rows themselves. */
function readersOf(model: Model): Model[] {
  if (model.baseModel) return readersOf(model.baseModel);
  const members = "members" in model ? (model.members as Model[]) : [];
  return members.length > 0 ? members.flatMap(readersOf) : [model];
}

function toFingerprint(hashes: Uint32Array): Fingerprint {
  const limit = (2 ** 32 * SURVEYED_ROWS) / hashes.length;
  const surveyed: number[] = [];
  for (let at = 0; at < hashes.length; at++) if (hashes[at] < limit) surveyed.push(hashes[at]);
  const least = Uint32Array.from(surveyed).sort();
  const single = least.filter((hash, at) => hash !== least[at - 1] && hash !== least[at + 1]);
  return {
    rowCount: hashes.length,
    sum: sumOf(hashes),
    witnesses: Array.from(single.subarray(0, WITNESSES)),
    // Good and Turing's estimate, on the high side: as if one more pair of twins had been seen.
    twinRate: (least.length - single.length + 2) / (single.length + 1),
  };
}

/** Held-out rows may equal training rows by chance, so it takes more witnesses than chance explains. */
function hasWitnesses(hashes: Uint32Array, fingerprint: Fingerprint): boolean {
  const { witnesses, twinRate, rowCount } = fingerprint;
  const absent = new Set(witnesses);
  const last = witnesses[witnesses.length - 1];
  for (const hash of hashes) if (hash <= last) absent.delete(hash);
  const found = witnesses.length - absent.size;
  const chance = -Math.expm1((-twinRate * hashes.length) / rowCount);
  const excess = (count: number, share: number): number =>
    count && count * Math.log(count / (witnesses.length * share));
  // Chernoff's bound on the binomial tail.
  const surprise = excess(found, chance) + excess(absent.size, 1 - chance);
  return found > Math.max(2, chance * witnesses.length) && surprise > LEAST_SURPRISE;
}

function sumOf(hashes: Uint32Array): number {
  let total = 0;
  for (let at = 0; at < hashes.length; at++) total = (total + hashes[at]) | 0;
  return total >>> 0;
}

/** A hash of each row of positive weight. */
function hashCounted(data: Labelled, { weights }: Weighted, schema: Schema): Uint32Array {
  const hashes = hashRows(data, schema);
  const counted = positiveIndices(weights);
  for (let at = 0; at < counted.length; at++) counted[at] = hashes[counted[at]];
  return new Uint32Array(counted.buffer, 0, counted.length);
}

/** Every fold's forest asks for the hashes of the same rows, and so does its fingerprint. */
const rowHashes = /* @__PURE__ */ new WeakMap<Labelled, Map<Schema, Int32Array>>();

/** A hash of each row with its target. Never write to it. */
export function hashRows(data: Labelled, schema: Schema): Int32Array {
  const known = remember(rowHashes, data, () => new Map<Schema, Int32Array>());
  return remember(known, schema, () => {
    const { classes, values } = data.targets;
    const ofClass = Int32Array.from(classes, (label) => hashText(String(label)));
    const hashes = new Int32Array(values.length);
    if (ofClass.length === 0) addCells(hashes, values, 1);
    else for (let row = 0; row < hashes.length; row++) hashes[row] = ofClass[values[row]];
    addCells(hashes, data.rows.encoded(schema), schema.width);
    return hashes;
  });
}

/** Parts of a double's high word. The sign alone is −0, and a full exponent is NaN. */
const SIGN = -0x80000000;
const EXPONENT = 0x7ff00000;

/** Folds each row's cells into its hash. Two rows go side by side, as each step waits for the last. */
function addCells(hashes: Int32Array, table: Float64Array, width: number): void {
  const words = new Int32Array(table.buffer, table.byteOffset, 2 * table.length);
  for (let row = 0; row < hashes.length; row += 2) {
    const next = Math.min(row + 1, hashes.length - 1);
    const gap = Math.imul(next - row, width) << 1;
    let first = ~hashes[row];
    let second = ~hashes[next];
    const start = Math.imul(row, width) << 1;
    for (let at = start, end = start + 2 * width; at < end; at += 2) {
      first = addCell(first, words[at], words[at | 1]);
      second = addCell(second, words[at + gap], words[(at + gap) | 1]);
    }
    hashes[row] = scramble(first);
    hashes[next] = scramble(second);
  }
}

/** All NaNs count as one value, and so do 0 and −0. */
const addCell = (hash: number, low: number, high: number): number => {
  let bits = (high + Math.imul(low, 0x9e3779b1)) | 0;
  if (high === SIGN) bits ^= SIGN;
  else if ((high & EXPONENT) === EXPONENT) bits = 1;
  return Math.imul(hash ^ (hash >>> 15) ^ bits, 0x85ebca6b);
};

const scramble = (hash: number): number => {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
};
