// Each plot function checks its input and makes a *spec*: a title, a legend, two axes and its *marks*,
// which are Observable Plot's dots, lines and bars. frame.ts lays a spec out as a Chart, with a
// *header* (title, note and legend) above the *area* inside the axes. A *plane* is the picture of two
// numeric inputs, and a *raster* its background of cells. report.ts joins charts into a page.
export { type Bar, type BarOptions, plotBars, plotRatios, type Ratio } from "./bars.ts";
export type { Chart } from "./chart.ts";
export { type LineOptions, plotLines, type Series } from "./lines.ts";
export type { ChartOptions, Interval, OneOrNamed } from "./options.ts";
export type { PlaneOptions } from "./plane.ts";
export { plotPoints, plotRegions } from "./regions.ts";
export { type Block, htmlReport, type ReportParts } from "./report.ts";
export { plotTree, type TreePlotOptions } from "./tree.ts";
export { plotComparison } from "./comparison.ts";
export { type DisagreementPlotOptions, plotDisagreement } from "./disagreement.ts";
export { plotBiasVariance } from "./bias-variance.ts";
export { plotConfusion } from "./confusion.ts";
export {
  plotErrorCurve,
  plotLearningCurves,
  plotLossCurves,
  plotRoc,
  plotThresholds,
} from "./curves.ts";
export { type DepthPoint, plotAccuracyByDepth } from "./depth.ts";
export { type ImportancePlotOptions, plotImportances } from "./importances.ts";
export { plotDependence } from "./dependence.ts";
export { plotReliability } from "./reliability.ts";
export {
  plotShapSummary,
  plotWaterfall,
  type ShapPlotOptions,
  type WaterfallOptions,
} from "./shapley.ts";
