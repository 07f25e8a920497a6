/** Fewer rows than this with one value are an outlier, not a convention. */
const LEAST_ROWS = 2;
/** Among numbers that span less, −1 is more likely a step on a scale. */
const WIDE = 10;
const NINES = /^9{2,}(?:\.9+)?$/;

/** A value such as −200 or 999 that recurs far from a column's others, as a code for "missing" does. */
export function findSentinel(values: Float64Array): number | undefined {
  let [least, most] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row];
    if (values[row] > most) most = values[row];
  }
  const suspects = [
    ...((least < 0 && Number.isInteger(least)) || NINES.test(String(-least)) ? [least] : []),
    ...(NINES.test(String(most)) ? [most] : []),
  ];
  return suspects.find((suspect) => {
    let [count, low, high] = [0, Infinity, -Infinity];
    for (const value of values) {
      if (value === suspect) count++;
      else if (!Number.isNaN(value)) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    if (count < LEAST_ROWS || low >= high) return false;
    const gap = suspect < 0 ? low - suspect : suspect - high;
    return gap > Math.max(high - low, 2) || (suspect < 0 && low >= 0 && high - low > WIDE);
  });
}
