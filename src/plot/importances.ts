import { checkOptions, wholeNumber } from "../core/options.ts";
import type { ImpurityImportance, PermutationImportance } from "../explain/index.ts";
import { MOST_ROWS, plotBars } from "./bars.ts";
import type { Chart } from "./chart.ts";
import { metricTitle } from "./metric-names.ts";
import { type ChartOptions, chartRules, checkResult } from "./options.ts";
import { formatNumber } from "./text.ts";

export interface ImportancePlotOptions extends ChartOptions {
  /** How many of the most important inputs to show: 20 by default, at most 200. */
  readonly count?: number;
}

/**
 * The most important inputs, each with a whisker of one standard deviation.
 *
 * @example
 * plotImportances(permutationImportance(forest, X, y), { count: 10 });
 */
export function plotImportances(
  result: PermutationImportance | ImpurityImportance,
  options: ImportancePlotOptions = {},
): Chart {
  const rules = { ...chartRules(), count: wholeNumber(1, MOST_ROWS) };
  const { count = 20, note, ...rest } = checkOptions("plotImportances", options, rules);
  checkResult(
    "plotImportances",
    result,
    "importances",
    "permutationImportance or impurityImportance",
  );
  const { importances } = result;
  const bars = importances.slice(0, count).map(({ name, importance, deviation }) => ({
    name,
    value: importance,
    low: importance - deviation,
    high: importance + deviation,
  }));
  const cut =
    importances.length > count
      ? `The top ${count} of ${formatNumber(importances.length)} inputs.`
      : "";
  return plotBars(bars, {
    title: "Importance of the inputs",
    xLabel:
      "metric" in result
        ? `${metricTitle(result.metric)}: how much worse when shuffled`
        : "Share of the impurity removed",
    note: [note, cut, "Whiskers: ± one standard deviation."].join(" "),
    ...rest,
  });
}
