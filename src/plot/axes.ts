import type { ScaleOptions } from "@observablehq/plot";
import { utcTicks } from "d3-time";
import type { Interval } from "./options.ts";
import { formatNumber, shorten, widest } from "./text.ts";

/** The area inside the axes, in pixels. */
export interface Area {
  readonly width: number;
  readonly height: number;
}

export interface NumberAxis {
  readonly label: string;
  readonly domain: Interval;
  /** Ticks only at whole numbers. */
  readonly whole?: boolean;
  /** Shows 0.25 as 25%. */
  readonly percent?: boolean;
  /** The values are milliseconds since 1970, shown as ISO dates. */
  readonly dates?: boolean;
  readonly log?: boolean;
  /** Pixels kept clear at each end, for the marks that lie there. */
  readonly inset?: number;
}

/** Marks give the position in `names`, so equal or shortened names stay apart. */
export interface NameAxis {
  readonly label: string;
  readonly names: readonly string[];
  /** Whether names too long for the margin may stand above their rows. */
  readonly mayStack?: boolean;
}

export type Axis = NumberAxis | NameAxis;

/** An axis as Observable Plot takes it, with the width of its longest tick label. */
export interface AxisLayout {
  readonly scale: ScaleOptions;
  readonly labelWidth: number;
}

/** The least and the greatest finite value; never an empty interval. */
export function extent(values: Iterable<number>): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low > high) return [0, 1];
  // Values that differ only by rounding would otherwise fill the whole axis.
  if (high - low > 1e-12 * Math.abs(low)) return [low, high];
  return low === 0 ? [0, 1] : [low - Math.abs(low) / 10, low + Math.abs(low) / 10];
}

/** `[low, high]`, longer by `share` of its length at each end. */
export function widen([low, high]: Interval, share: number): Interval {
  return [low - share * (high - low), high + share * (high - low)];
}

/** At most about `count` round values. The margins depend on them, so Plot cannot choose them. */
function ticksOf({ domain: [low, high], whole, log, dates }: NumberAxis, count: number): number[] {
  if (dates) {
    // d3 takes the count as a hint, and may give half as many again.
    const ticks = utcTicks(new Date(low), new Date(high), count).map(Number);
    return ticks.filter((_, at) => at % Math.ceil(ticks.length / count) === 0);
  }
  if (log) {
    const powers = { label: "", domain: [Math.log10(low) - 1, Math.log10(high)] as const };
    const factors = Math.log10(high / low) * 2 < count ? [1, 2, 5] : [1];
    return ticksOf({ ...powers, whole: true }, count + 1)
      .flatMap((power) => factors.map((factor) => factor * 10 ** power))
      .filter((tick) => tick >= low && tick <= high);
  }
  const least = Math.max(high / count - low / count, whole ? 1 : Number.MIN_VALUE);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least * 0.999) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: count + 2 }, (_, index) => (first + index) * step).filter(
    (tick) => tick <= high + step * 1e-9,
  );
}

/** Lays out an axis of `length` pixels. A name may take `nameRoom` pixels. */
export function tickAxis(
  axis: Axis,
  side: "x" | "y",
  length: number,
  nameRoom: number,
): AxisLayout {
  if ("names" in axis) {
    const names = axis.names.map((name) => shorten(name, nameRoom));
    const tickFormat = (index: number): string => names[index];
    const domain = [...names.keys()];
    return {
      scale: { type: "band", domain, tickFormat, tickSize: 0, padding: 0, round: false },
      labelWidth: widest(names),
    };
  }
  const tickFormat = (value: number): string => {
    if (axis.dates) return new Date(value).toISOString().replace(/(T00:00)?(:00)?\.000Z$/, "");
    return axis.percent ? `${formatNumber(100 * value, 12)}%` : formatNumber(value, 14);
  };
  const spacing = side === "y" ? 32 : 26 + widest(ticksOf(axis, 10).map(tickFormat));
  const ticks = ticksOf(axis, Math.max(2, Math.floor(length / spacing)));
  const { domain, log, inset = 0 } = axis;
  return {
    scale: { type: log ? "log" : "linear", domain, ticks, tickFormat, inset, tickSize: 4 },
    labelWidth: widest(ticks.map(tickFormat)),
  };
}
