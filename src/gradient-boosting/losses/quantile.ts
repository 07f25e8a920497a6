/**
 * The least value with at least `share` of the weight at or below it, among `values` at `rows`. It
 * reorders `rows`, and takes linear time on average (Hoare's selection).
 */
export function weightedQuantile(
  values: Float64Array,
  weights: Float64Array,
  rows: Int32Array,
  share: number,
): number {
  let wanted = 0;
  for (let at = 0; at < rows.length; at++) wanted += weights[rows[at]];
  // Rounding must not decide a quantile that falls exactly between two values.
  wanted *= share * (1 - 1e-12);
  for (let start = 0, end = rows.length, turn = 1; ; turn++) {
    const pivot = values[rows[start + Math.floor(((turn * 0.618034) % 1) * (end - start))]];
    let [low, high, below, equal] = [start, end, 0, 0];
    for (let at = start; at < high;) {
      const row = rows[at];
      if (values[row] > pivot) {
        rows[at] = rows[--high];
        rows[high] = row;
      } else if (values[row] < pivot) {
        rows[at++] = rows[low];
        rows[low++] = row;
        below += weights[row];
      } else {
        equal += weights[rows[at++]];
      }
    }
    if (below >= wanted && low > start) end = low;
    else if (below + equal >= wanted || high === end) return pivot;
    else [start, wanted] = [high, wanted - below - equal];
  }
}
