// Arrow and Arquero tables, known by their methods, so that neither library is a dependency.
import { isList } from "../options.ts";

/** Data that is held column by column. */
export interface Frame {
  readonly names: readonly string[];
  readonly rowCount: number;
  /** Called only for the columns that are read, and once for each. */
  cellsOf(name: string, position: number): ArrayLike<unknown>;
}

/** What is read of a `Table` or a `RecordBatch` from `apache-arrow`. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  getChildAt(index: number): unknown;
}

/** What is read of a table from `arquero`. */
export interface ArqueroTable {
  numRows(): number;
  columnNames(): string[];
  isFiltered(): boolean;
  isOrdered(): boolean;
  column(name: string): unknown;
  array(name: string): ArrayLike<unknown>;
}

interface ArrowVector extends Iterable<unknown> {
  readonly length: number;
  readonly nullCount: number;
  readonly type: {
    readonly typeId: number;
    readonly precision?: number;
    readonly scale?: number;
    readonly unit?: number;
  };
  readonly data: readonly ArrowChunk[];
  get(row: number): unknown;
  toArray(): ArrayLike<number> | BigInt64Array;
}

interface ArrowChunk {
  readonly length: number;
  readonly values: Uint8Array | Int32Array | BigInt64Array;
  readonly valueOffsets: Int32Array | BigInt64Array;
  readonly dictionary: ArrowVector;
  getValid(row: number): boolean;
}

// The numbers of the types in Arrow's `Type` and `Precision`.
const [DICTIONARY, INT, FLOAT, UTF8, DECIMAL, DATE, TIMESTAMP, LARGE_UTF8] = [
  -1, 2, 3, 5, 7, 8, 10, 20,
];
const HALF = 0;
/** Well below the longest string that an engine allows. */
const LONGEST_TEXT = 2 ** 28;

export function arqueroFrame(table: ArqueroTable): Frame {
  const isWhole = !table.isFiltered() && !table.isOrdered();
  return {
    names: table.columnNames(),
    rowCount: table.numRows(),
    cellsOf(name) {
      const cells = table.column(name);
      return isWhole && isList(cells) ? cells : table.array(name);
    },
  };
}

export function arrowFrame(table: ArrowTable): Frame {
  const names = table.schema.fields.map(({ name }) => name);
  return {
    names,
    rowCount: table.numRows,
    cellsOf: (_, position) => arrowCells(table.getChildAt(position) as ArrowVector),
  };
}

/** A vector's own iterator is slow, so the common types are read from their buffers. */
function arrowCells(vector: ArrowVector): ArrayLike<unknown> {
  const { type, length } = vector;
  const { typeId } = type;
  if (typeId === INT || (typeId === FLOAT && type.precision !== HALF)) {
    const values = vector.toArray();
    if (typeof values[0] === "bigint")
      return fromChunks(vector, (chunk) => (row) => chunk.values[row]);
    if (vector.nullCount === 0) return values;
    return fromChunks(
      vector,
      (chunk) => (row) => chunk.values[row],
      new Float64Array(length).fill(NaN),
    );
  }
  if (typeId === DICTIONARY) {
    return fromChunks(vector, ({ dictionary, values }) => {
      const known: unknown[] = [];
      return (row) => {
        const key = Number(values[row]);
        return (known[key] ??= toCell(dictionary.get(key), dictionary));
      };
    });
  }
  if (typeId === TIMESTAMP) {
    // Whole milliseconds, cut off as in ISO text. Arrow's own doubles would round some up.
    const perSecond = 1000n ** BigInt(type.unit as number);
    return fromChunks(vector, ({ values }) => (row) => {
      const scaled = (values[row] as bigint) * 1000n;
      return new Date(Number((scaled < 0n ? scaled - perSecond + 1n : scaled) / perSecond));
    });
  }
  if (typeId === UTF8 || typeId === LARGE_UTF8) return fromChunks(vector, textReader);
  return Array.from(vector, (value) => toCell(value, vector));
}

/** Fills `cells` with what `readerOf` reads from each chunk, but for the nulls. */
function fromChunks(
  { data, length }: ArrowVector,
  readerOf: (chunk: ArrowChunk) => (row: number) => unknown,
  cells: { [row: number]: unknown; length: number } = new Array(length).fill(null),
): ArrayLike<unknown> {
  let start = 0;
  for (const chunk of data) {
    if (chunk.length === 0) continue;
    const cellAt = readerOf(chunk);
    for (let row = 0; row < chunk.length; row++) {
      if (chunk.getValid(row)) cells[start + row] = cellAt(row);
    }
    start += chunk.length;
  }
  return cells;
}

function textReader({ values, valueOffsets, length }: ArrowChunk): (row: number) => string {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const offset = (row: number): number => Number(valueOffsets[row]);
  const decode = (start: number, end: number): string =>
    decoder.decode(values.subarray(start, end));
  const [first, last] = [offset(0), offset(length)];
  const all = last - first < LONGEST_TEXT ? decode(first, last) : "";
  // Where each character is one byte, the offsets also hold in the text.
  return all.length === last - first
    ? (row) => all.slice(offset(row) - first, offset(row + 1) - first)
    : (row) => decode(offset(row), offset(row + 1));
}

/** Arrow gives a date as a number, and a decimal as its digits without the point. */
function toCell(value: unknown, { type }: ArrowVector): unknown {
  if (value === null) return null;
  if (type.typeId === DATE || type.typeId === TIMESTAMP) return new Date(Math.floor(Number(value)));
  return type.typeId === DECIMAL ? Number(`${value as string}e${-(type.scale as number)}`) : value;
}
