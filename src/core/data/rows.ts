import { type Allocate, allocatePrivately, gatherRows, range } from "../arrays.ts";
import type { Source } from "./source.ts";
import { type AnyFeatures, type Features, toSource } from "./features.ts";
import type { Schema } from "./schema.ts";

/** Memory that predictions take in turn: a new array costs a wide row more than its trees do. */
let spareRoom: Float64Array | undefined;
export const ROOM_CELLS = 2 ** 18;

/**
 * Some of the rows that a user passed. Built-in models read them encoded, and users' own models
 * read them as they came. Each encoding is made once, however many members ask for it.
 */
export class Rows {
  readonly count: number;
  readonly source: Source;
  /** Each row's position in `source`. */
  readonly indices: Int32Array;
  readonly #encodings = new Map<Schema, Float64Array>();
  /** Takes these rows from an encoding that the rows they were cut from already have. */
  readonly #inherit: (schema: Schema) => Float64Array | undefined;
  /** Where the next encoding may go. */
  #room: Float64Array | undefined;

  constructor(
    source: Source,
    indices: Int32Array = range(source.rowCount),
    inherit: (schema: Schema) => Float64Array | undefined = () => undefined,
  ) {
    this.count = indices.length;
    this.source = source;
    this.indices = indices;
    this.#inherit = inherit;
  }

  static from(X: AnyFeatures): Rows {
    return new Rows(toSource(X));
  }

  /** A flat row-major table, as `Schema` describes it. It may be the user's own: never write to it. */
  encoded(schema: Schema, allocate: Allocate = allocatePrivately): Float64Array {
    let table = this.existing(schema);
    if (!table) {
      table = this.source.encode(this.indices, schema, allocate, this.#room);
      this.#room = undefined;
      this.#encodings.set(schema, table);
    }
    return table;
  }

  /** Takes `table` as the encoding for `schema`. */
  adopt(schema: Schema, table: Float64Array): void {
    this.#encodings.set(schema, table);
  }

  /** Rows `start` to `end` − 1. It copies nothing. */
  slice(start: number, end: number): Rows {
    return new Rows(this.source, this.indices.subarray(start, end), (schema) =>
      this.existing(schema)?.subarray(start * schema.width, end * schema.width),
    );
  }

  /** Visits consecutive blocks of at most `size` rows. */
  forEachBlock(size: number, visit: (block: Rows, start: number) => void): void {
    for (let start = 0; start < this.count; start += size) {
      visit(
        this.count <= size ? this : this.slice(start, Math.min(start + size, this.count)),
        start,
      );
    }
  }

  /** As `forEachBlock`, for a caller that then drops these rows, so the blocks can share memory. */
  consumeBlocks(size: number, visit: (block: Rows) => void): void {
    // A user's getter or model may itself predict meanwhile, and must not get the same memory.
    const room = spareRoom ?? new Float64Array(ROOM_CELLS);
    spareRoom = undefined;
    this.forEachBlock(size, (block) => {
      block.#room = room;
      visit(block);
    });
    spareRoom = room;
  }

  /** The encoding for `schema`, if it can be had without reading the rows. */
  existing(schema: Schema): Float64Array | undefined {
    const own = this.#encodings.get(schema);
    const table = own ?? this.#inherit(schema);
    if (table && !own) this.#encodings.set(schema, table);
    return table;
  }
}

/** The rows as the user passed them, for the user's own code. */
export function originalOf({ source, indices }: Rows): Features {
  return source.pick(indices);
}

/** The rows at `positions`, which may repeat. */
export function pickFrom(rows: Rows, positions: Int32Array): Rows {
  const indices = positions.map((position) => rows.indices[position]);
  return new Rows(rows.source, indices, (schema) => {
    const table = rows.existing(schema);
    return table && gatherRows(table, schema.width, positions);
  });
}

/** The number of columns, judging by the first row alone. */
export function apparentWidth({ source }: Rows): number {
  return source.entries(0).length;
}
