import { counted } from "../io/wording.ts";
import { formatPercent, isShare, metricTitle } from "../plot/metric-names.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 row", "1,500 rows". */
export function formatAmount(count: number, noun: string): string {
  return counted(count, noun).replace(/^\d+/, formatCount(count));
}

export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return "–";
  const rounded = Number(value.toPrecision(4));
  if (Math.abs(rounded) >= 1e12) return rounded.toExponential();
  return Math.abs(rounded) >= 1000 ? formatCount(rounded) : String(rounded);
}

export function formatSeconds(seconds: number): string {
  return seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
}

/** A metric's name, to go inside a sentence. */
export function metricName(metric: string): string {
  return metricTitle(metric).replace(/^(?!Brier)[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

/** Accuracies as percentages, bounded scores to three decimals, and errors to four digits. */
export function formatScore(metric: string, value: number): string {
  if (!Number.isFinite(value) || metric.endsWith("Error")) return formatNumber(value);
  return isShare(metric) ? formatPercent(value) : value.toFixed(3).replace(/^-(?=[0.]+$)/, "");
}
