import { range } from "../arrays.ts";
import { show, TreemootError } from "../errors.ts";
import { isDate } from "./cells.ts";
import type { Schema } from "./schema.ts";
import { type ColumnReader, type Features, type Heading, Source } from "./source.ts";

type Fields = Record<string, unknown>;

/** V8 keeps a record with this many keys as a hash table, which is slow to list. */
const MANY_KEYS = 128;
const RECORDS_TOGETHER = 8;
/** A record is sparse if it has fewer than this share of the columns. */
const SPARSE_SHARE = 1 / 8;

/** An array of records: plain objects, or instances whose fields and getters are the columns. */
export class RecordSource extends Source {
  readonly X: readonly Fields[];
  readonly rowCount: number;
  readonly isNamed = true;
  #headings?: Heading[];
  #inherited?: Map<object, string[]>;

  constructor(X: readonly Fields[]) {
    super();
    this.X = X;
    this.rowCount = X.length;
  }

  get headings(): Heading[] {
    return (this.#headings ??= this.#findHeadings());
  }

  column(name: string | null): ColumnReader {
    return (row) => fieldOf(this.X[row], name as string);
  }

  override entries(row: number): [string, unknown][] {
    const record = this.X[row];
    return this.#keysOf(record).map((name) => [name, record[name]]);
  }

  pick(indices: Int32Array): Features {
    return Array.from(indices, (row) => this.X[row]);
  }

  protected write(indices: Int32Array, schema: Schema, table: Float64Array): void {
    if (!schema.isNamed) {
      throw new TreemootError(
        "X holds records, but the model was trained on columns without names. Pass arrays.",
        { code: "badShape" },
      );
    }
    const { width, names, positions, requiredCount } = schema;
    const fewKeys = width * SPARSE_SHARE;
    if (width >= MANY_KEYS && requiredCount >= fewKeys)
      return this.#writeWide(indices, schema, table);
    // Only a record itself can say that it is sparse, so each is taken to be like the one before.
    let isSparse = requiredCount < fewKeys;
    for (let position = 0, start = 0; position < indices.length; position++, start += width) {
      const row = indices[position];
      const record = this.X[row];
      let filled = 0;
      if (isSparse) {
        table.fill(NaN, start, start + width);
        let required = 0;
        for (const name of this.#keysOf(record)) {
          const column = positions.get(name);
          if (column === undefined) continue;
          table[start + column] = schema.encode(record[name], row, column);
          required += +schema.columns[column].required;
          filled++;
        }
        isSparse = filled < fewKeys;
        if (required === requiredCount) continue;
      }
      // Keys mostly come in the columns' order, and V8 reads a record fastest in its own order.
      let column = 0;
      if (width < MANY_KEYS) {
        for (const key in record) {
          if (key !== names[column]) continue;
          table[start + column] = schema.encode(record[key], row, column);
          if (++column === width) break;
        }
      }
      for (filled = column; column < width; column++) {
        const cell = cellOf(record, row, schema, column);
        if (cell !== undefined) filled++;
        table[start + column] = schema.encode(cell, row, column);
      }
      isSparse = filled < fewKeys && requiredCount < fewKeys;
    }
  }

  /** Each look-up waits for memory, and the processor overlaps those of one key in a few records. */
  #writeWide(indices: Int32Array, schema: Schema, table: Float64Array): void {
    const { width } = schema;
    for (let first = 0; first < indices.length; first += RECORDS_TOGETHER) {
      const end = Math.min(first + RECORDS_TOGETHER, indices.length);
      for (let column = 0; column < width; column++) {
        for (let position = first; position < end; position++) {
          const row = indices[position];
          const cell = cellOf(this.X[row], row, schema, column);
          table[position * width + column] = schema.encode(cell, row, column);
        }
      }
    }
  }

  #findHeadings(): Heading[] {
    type Tally = { name: string; count: number; rows?: number[] };
    const tallies = new Map<string, Tally>();
    // Records mostly repeat the keys of the one before, which is quicker to confirm than to look up.
    const recent: Tally[] = [];
    this.X.forEach((record, row) => {
      const names = this.#keysOf(record);
      for (let position = 0; position < names.length; position++) {
        const name = names[position];
        if (recent[position]?.name !== name) {
          recent[position] = tallies.get(name) ?? { name, count: 0 };
          tallies.set(name, recent[position]);
        }
        const tally = recent[position];
        if (tally.count < row) (tally.rows ??= Array.from(range(tally.count))).push(row);
        tally.count++;
      }
    });
    return Array.from(tallies.values(), ({ name, count, rows }) => ({
      name,
      rows: count < this.rowCount ? (rows ?? Array.from(range(count))) : undefined,
    }));
  }

  #keysOf(record: Fields): string[] {
    const own = Object.keys(record);
    const prototype = Object.getPrototypeOf(record) as object | null;
    if (prototype === null || prototype === Object.prototype) return own;
    let inherited = (this.#inherited ??= new Map()).get(prototype);
    if (!inherited) this.#inherited.set(prototype, (inherited = inheritedKeys(record)));
    return inherited.length > 0 ? [...new Set([...own, ...inherited])] : own;
  }
}

/** The getters and values that `record` inherits, but for those that give it lists or other objects. */
function inheritedKeys(record: Fields): string[] {
  const names: string[] = [];
  for (let owner = record; (owner = Object.getPrototypeOf(owner));) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (name in Object.prototype) continue;
      const value = record[name];
      if (Object(value) !== value || isDate(value)) names.push(name);
    }
  }
  return names;
}

/** What every object inherits, such as `toString`, is not data. */
function fieldOf(record: Fields, name: string): unknown {
  const cell = record[name];
  const isData =
    typeof cell === "number" || !(name in Object.prototype) || Object.hasOwn(record, name);
  return isData ? cell : undefined;
}

/** The record's cell in one of the schema's columns. It must have the key, if that is required. */
function cellOf(record: Fields, row: number, schema: Schema, column: number): unknown {
  const name = schema.names[column];
  const cell = fieldOf(record, name);
  if (cell !== undefined || !schema.columns[column].required) return cell;
  if (name in Object.prototype ? Object.hasOwn(record, name) : name in record) return cell;
  throw new TreemootError(
    `X at row ${row} has no key ${show(name)}, which every training record had. ` +
      "For a missing value, set it to null.",
    { code: "missingColumn", row, column: name },
  );
}
