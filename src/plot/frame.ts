import * as Plot from "@observablehq/plot";
import { type Area, type Axis, tickAxis } from "./axes.ts";
import { Chart } from "./chart.ts";
import { Header, type HeaderParts } from "./header.ts";
import type { ChartOptions } from "./options.ts";
import { INK } from "./palette.ts";
import { FONT, FONT_SIZE, shorten } from "./text.ts";

/** What one kind of chart settles for itself. The user's options override its texts and sizes. */
export interface ChartSpec extends HeaderParts {
  readonly x: Axis;
  readonly y: Axis;
  readonly width?: number;
  /** Of the area inside the axes. */
  readonly height?: number | "square";
  /** Room for labels to the right of that area. */
  readonly marginRight?: number;
  /** `"grid"`, the default, has axes and grid lines, `"axes"` no grid, and `"bare"` neither. */
  readonly look?: "grid" | "axes" | "bare";
  marks(area: Area): Plot.Markish[];
}

const DEFAULT_WIDTH = 640;
const DEFAULT_HEIGHT = 280;
/** The room for an axis title. */
const TITLE_ROOM = 22;
export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Puts a spec's marks inside axes, under a header, with margins that fit their texts. */
export function drawChart(spec: ChartSpec, options: ChartOptions): Chart {
  const { title = spec.title, width = spec.width ?? DEFAULT_WIDTH } = options;
  const { xLabel = spec.x.label, yLabel = spec.y.label } = options;
  const { look = "grid" } = spec;
  const note = [options.note, spec.note].join(" ");
  const header = new Header({ ...spec, title, note }, width);

  const asked = options.height ?? spec.height ?? DEFAULT_HEIGHT;
  const y = tickAxis(spec.y, "y", asked === "square" ? width - 80 : asked, 0.36 * width);
  const marginLeft = look === "bare" ? 8 : Math.ceil(y.labelWidth) + 12 + (yLabel ? TITLE_ROOM : 0);
  const x = tickAxis(spec.x, "x", width - marginLeft - (spec.marginRight ?? 16), 110);
  const overhang = "names" in spec.x ? 0 : Math.ceil(x.labelWidth / 2);
  const marginRight = Math.max(spec.marginRight ?? 16, overhang);
  const across = width - marginLeft - marginRight;
  const area = { width: across, height: asked === "square" ? across : asked };
  const isUpright = "names" in spec.x && x.labelWidth + 4 > across / spec.x.names.length;
  const marginBottom = look === "bare" ? 8 : TITLE_ROOM + (isUpright ? x.labelWidth + 12 : 22);
  const marginTop = header.height + 10;
  const height = Math.ceil(marginTop + area.height + marginBottom);

  const dress = (axis: Axis, label: string, room: number): Plot.ScaleOptions =>
    look === "bare"
      ? { axis: null }
      : {
          label: shorten(label, room) || null,
          labelAnchor: "center",
          labelArrow: "none",
          grid: look === "grid" && !("names" in axis),
        };
  const plot: Plot.PlotOptions = {
    width,
    height,
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    x: {
      ...x.scale,
      ...dress(spec.x, xLabel, across + 2 * Math.min(marginLeft, marginRight)),
      ...(isUpright && { tickRotate: -90 }),
      labelOffset: marginBottom - 6,
    },
    y: { ...y.scale, ...dress(spec.y, yLabel, area.height + 16), labelOffset: marginLeft - 7 },
    color: { type: "identity" },
    r: { type: "identity" },
    marks: [spec.marks(area), header.marks(marginLeft, marginTop)],
  };
  return new Chart(title, width, (document) => standAlone(Plot.plot({ ...plot, document }), title));
}

/** Makes Plot's element look the same in any page or viewer, with no style sheet. */
function standAlone(svg: Element, title: string): Element {
  const add = (tag: string): Element =>
    svg.insertBefore(svg.ownerDocument.createElementNS(SVG_NAMESPACE, tag), svg.firstChild);
  const set = (element: Element, attributes: Record<string, string | number>): void => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  };
  svg.querySelector("style")?.remove();
  svg.removeAttribute("class");
  set(svg, { xmlns: SVG_NAMESPACE, role: "img", color: INK });
  set(svg, { "font-family": FONT, "font-size": FONT_SIZE });
  set(add("rect"), { width: "100%", height: "100%", fill: "white" });
  add("title").textContent = title;
  return svg;
}
