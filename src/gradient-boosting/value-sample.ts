/** Quantiles are taken from this many values: 32 for each bin. */
const SAMPLE_SIZE = 8192;

/** How many of the first `count` sorted numbers are below `value`. No branch depends on them. */
export function countBelow(sorted: Float64Array, count: number, value: number): number {
  let low = 0;
  for (let span = count; span > 0; span >>= 1) {
    low = (low + (((span + 1) >> 1) & (0 - +(sorted[(low + (span >> 1)) | 0] < value)))) | 0;
  }
  return low;
}

/**
 * The distinct values in a sample of the column, sorted, and the weight that each stands for. A value
 * that most rows have is counted apart, leaving `otherShare` of the rows, and a heavy row is likelier to be drawn.
 */
export function tallySample(
  values: Float64Array,
  weights: Float64Array,
): { distinct: Float64Array; shares: Float64Array; otherShare: number } {
  const common = majority(values);
  const { count, weight, commonWeight } = weighOthers(values, weights, common);
  const { drawn, standsFor } = drawOthers(
    values,
    weights,
    common,
    SAMPLE_SIZE / count,
    weight / count,
  );
  const sorted = new Float64Array(drawn.concat(common)).sort();
  const distinct = sorted.filter((value, at) => at === 0 || value > sorted[at - 1]);
  const shares = new Float64Array(distinct.length);
  const places = drawn.map((value) => countBelow(distinct, distinct.length, value));
  places.forEach((place, at) => (shares[place] += standsFor[at]));
  shares[countBelow(distinct, distinct.length, common)] = commonWeight;
  return { distinct, shares, otherShare: (count + 1) / values.length };
}

/** The number that over half of them are, if there is one, and else any (Boyer and Moore's vote). */
function majority(values: Float64Array): number {
  let leader = NaN;
  for (let row = 0, lead = 0; row < values.length; row++) {
    if (values[row] !== values[row]) continue;
    if (lead === 0) leader = values[row];
    lead += values[row] === leader ? 1 : -1;
  }
  return leader;
}

function weighOthers(
  values: Float64Array,
  weights: Float64Array,
  common: number,
): { count: number; weight: number; commonWeight: number } {
  let count = 0, weight = 0, commonWeight = 0; // prettier-ignore
  for (let row = 0; row < values.length; row++) {
    if (values[row] === common) commonWeight += weights[row];
    if (!(values[row] < common || values[row] > common)) continue;
    count++;
    weight += weights[row];
  }
  return { count, weight, commonWeight };
}

function drawOthers(
  values: Float64Array,
  weights: Float64Array,
  common: number,
  share: number,
  meanWeight: number,
): { drawn: number[]; standsFor: number[] } {
  const drawn: number[] = [];
  const standsFor: number[] = [];
  const slope = share / 2 / meanWeight;
  for (let row = 0; row < values.length; row++) {
    const chance = share / 2 + slope * weights[row];
    // Steps of the golden ratio fall in step with no hours or weekdays.
    if ((Math.imul(row, 0x9e3779b9) >>> 0) * 2 ** -32 >= chance) continue;
    if (!(values[row] < common || values[row] > common)) continue;
    drawn.push(values[row]);
    standsFor.push(weights[row] / Math.min(chance, 1));
  }
  return { drawn, standsFor };
}
