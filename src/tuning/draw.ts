import { range } from "../core/arrays.ts";
import * as rules from "../core/options.ts";
import { Random, shuffleItems } from "../core/random.ts";
import type { NumberRange, Space } from "../core/space.ts";
import type { TrialSettings } from "./settings.ts";

/** After this many rounds of draws, a small space has given all that it holds. */
const MOST_ROUNDS = 40;

/**
 * Up to `count` different settings. Each round is a Latin hypercube: every option's values are cut
 * into `count` equal parts, and each part is used once.
 */
export function drawSettings(space: Space, count: number, seed: number): TrialSettings[] {
  const options = Object.entries(space);
  for (const [name, values] of options) checkValues(`tune: space.${name}`, values);
  const random = new Random(seed);
  const drawn = new Map<string, TrialSettings>();
  for (let round = 0; round < MOST_ROUNDS && drawn.size < count; round++) {
    const parts = options.map(() => shuffleItems(range(count), random));
    for (let draw = 0; draw < count && drawn.size < count; draw++) {
      const points = options.map(([, values], option) => {
        const share = (parts[option][draw] + random.share()) / count;
        return "low" in values ? numberAt(values, share) : Math.floor(share * values.length);
      });
      const entries = options.map(([name, values], option) => [
        name,
        "low" in values ? points[option] : values[points[option]],
      ]);
      drawn.set(points.join(), Object.fromEntries(entries));
    }
  }
  return [...drawn.values()];
}

/** The number that lies a `share` of the way through a range. */
function numberAt({ low, high, log, integer }: NumberRange, share: number): number {
  const end = integer ? high + 1 : high;
  const value = log ? low ** (1 - share) * end ** share : low * (1 - share) + end * share;
  // Three digits read well, and a narrow range gets as many more as it needs.
  const digits = 3 + Math.max(0, Math.round(Math.log10(Math.abs(value) / (high - low))) || 0);
  const rounded = integer ? Math.floor(value) : Number(value.toPrecision(Math.min(digits, 17)));
  return Math.min(Math.max(rounded, low), high);
}

function checkValues(place: string, values: Space[string]): void {
  const isChoice = Array.isArray(values) && values.length > 0;
  const allowed = "an array of at least one choice, or { low, high }";
  const rule = rules.satisfying(allowed, (value) => isChoice || rules.isRecord(value));
  rules.checkValue(place, values, rule, "space");
  if (isChoice) return;
  const { low, log, integer } = values as NumberRange;
  const bound = (words: string, test: (value: number) => boolean): rules.Rule =>
    rules.numberWhere(
      `a ${integer ? "whole " : ""}number${words}`,
      (value) => test(value) && (!integer || value % 1 === 0),
    );
  const rangeRules = {
    low: log ? bound(" above 0", (value) => value > 0) : bound("", () => true),
    high: bound(" of at least low", (value) => !(value < low)),
    log: rules.flag(),
    integer: rules.flag(),
  };
  rules.checkOptions(place, values as NumberRange, rangeRules, ["low", "high"]);
}
