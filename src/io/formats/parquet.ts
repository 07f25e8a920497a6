import { type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { TreemootError } from "../../core/errors.ts";
import { type CellGrid, checkSize, columnGrid, rawCell } from "./grid.ts";

/** Lower than for text, because the decoded values lie on the heap. */
const MOST_CELLS = 2 ** 26;
const MOST_UNPACKED_BYTES = 2 ** 30;

/** The table in a Parquet file. */
export async function parquetGrid(bytes: Uint8Array): Promise<CellGrid> {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const metadata = await parquetMetadataAsync(file);
  const index = indexColumnsOf(metadata);
  const names = parquetSchema(metadata)
    .children.map(({ element }) => element.name)
    .sort((a, b) => +index.includes(b) - +index.includes(a));
  checkLimits(metadata, names.length);

  const columns = new Map(names.map((name) => [name, [] as unknown[]]));
  let rowStart = 0;
  // One group at a time, so that only its pages are unpacked at once.
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    await parquetRead({
      ...{ file, metadata, compressors, rowStart, rowEnd },
      onChunk({ columnName, columnData, rowStart: start }) {
        const column = columns.get(columnName) as unknown[];
        for (let at = 0; at < columnData.length; at++) column[start + at] = rawCell(columnData[at]);
      },
    });
    rowStart = rowEnd;
  }
  return columnGrid(
    names,
    names.map((name) => columns.get(name) as unknown[]),
  );
}

/** pandas stores its index last, where it would pass for the target. Its CSV has it first. */
function indexColumnsOf({ key_value_metadata: notes }: FileMetaData): unknown[] {
  return JSON.parse(notes?.find(({ key }) => key === "pandas")?.value ?? "{}").index_columns ?? [];
}

/** A few kilobytes of runs can stand for any number of values. */
function checkLimits({ row_groups: groups }: FileMetaData, width: number): void {
  const sum = (counts: (bigint | undefined)[]): number =>
    counts.reduce<number>((total, count) => total + Number(count ?? 0), 0);
  const chunks = groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data));
  checkSize(sum(groups.map((group) => group.num_rows)), width, MOST_CELLS);
  const isTooLarge =
    sum(chunks.map((chunk) => chunk?.num_values)) > MOST_CELLS ||
    sum(chunks.map((chunk) => chunk?.total_uncompressed_size)) > MOST_UNPACKED_BYTES;
  if (!isTooLarge) return;
  throw new TreemootError(
    `The file unpacks to more than Parquet's limits of 1 GiB and ${MOST_CELLS} values.`,
    { code: "tooLarge" },
  );
}
