/** Ends `codes` with a row-major copy of the `width` columns that it begins with. */
export function appendRowMajor(codes: Uint16Array, rowCount: number, width: number): void {
  const start = codes.length - rowCount * width;
  for (let first = 0; first < rowCount; first += 64) {
    const end = Math.min(first + 64, rowCount);
    for (let place = 0; place < width; place++) {
      const from = place * rowCount;
      for (let row = first, at = start + first * width + place; row < end; row++, at += width) {
        codes[at] = codes[from + row];
      }
    }
  }
}
