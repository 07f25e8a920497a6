import * as Plot from "@observablehq/plot";
import { type Area, type Axis, type AxisLayout, tickAxis } from "./axes.ts";
import { Chart } from "./chart.ts";
import { Header, type HeaderParts } from "./header.ts";
import type { ChartOptions } from "./options.ts";
import { PHONE_WIDTH, SMALLEST_SCALE } from "./page.ts";
import { INK } from "./palette.ts";
import { FONT, FONT_FIT, FONT_SIZE, shorten, widest } from "./text.ts";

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
  /** Lines of text under the axes, each at most `width` pixels long. */
  footer?(area: Area, width: number): { text: string; ink: string }[];
  /** Another layout, where this one does not suit a phone. */
  forPhone?(): ChartSpec;
}

const DEFAULT_WIDTH = 640;
const DEFAULT_HEIGHT = 280;
/** The room for an axis title. */
const TITLE_ROOM = 22;
/** The height of a name above its row, or of a line of the footer. */
const LINE = 15;
export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Puts a spec's marks inside axes, under a header, with margins that fit their texts. */
export function drawChart(spec: ChartSpec, options: ChartOptions): Chart {
  const { title = spec.title, width = spec.width ?? DEFAULT_WIDTH } = options;
  const { xLabel = spec.x.label, yLabel = spec.y.label } = options;
  const { look = "grid" } = spec;
  const note = [options.note, spec.note].join(" ");
  const header = new Header({ ...spec, title, note }, width);

  const asked = options.height ?? spec.height ?? DEFAULT_HEIGHT;
  const nameRoom = 0.36 * width;
  const names = "names" in spec.y && spec.y.mayStack ? spec.y.names : [];
  const stacked = widest(names) > nameRoom ? names : [];
  const y =
    stacked.length > 0
      ? stackedAxis(stacked.length, asked as number)
      : tickAxis(spec.y, "y", asked === "square" ? width - 80 : asked, nameRoom);
  const marginLeft = look === "bare" ? 8 : Math.ceil(y.labelWidth) + 12 + (yLabel ? TITLE_ROOM : 0);
  const x = tickAxis(spec.x, "x", width - marginLeft - (spec.marginRight ?? 16), 110);
  const overhang = "names" in spec.x ? 0 : Math.ceil(x.labelWidth / 2);
  const marginRight = Math.max(spec.marginRight ?? 16, overhang);
  const across = width - marginLeft - marginRight;
  const area = {
    width: across,
    height: asked === "square" ? across : asked + LINE * stacked.length,
  };
  const isUpright = "names" in spec.x && x.labelWidth + 4 > across / spec.x.names.length;
  const axisRoom = look === "bare" ? 8 : TITLE_ROOM + (isUpright ? x.labelWidth + 12 : 22);
  const footer = spec.footer?.(area, width - 16) ?? [];
  const marginBottom = axisRoom + (footer.length && LINE * footer.length + 8);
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
      labelOffset: axisRoom - 6,
    },
    y: { ...y.scale, ...dress(spec.y, yLabel, area.height + 16), labelOffset: marginLeft - 7 },
    color: { type: "identity" },
    r: { type: "identity" },
    marks: [
      spec.marks(area),
      header.marks(marginLeft, marginTop),
      stacked.length > 0 ? namesAbove(stacked, area.height, width - marginLeft - 8) : null,
      footer.map(({ text, ink }, line) =>
        Plot.text([text], {
          frameAnchor: "bottom-left",
          dx: 8 - marginLeft,
          dy: axisRoom + LINE * (line + 1),
          fill: ink,
        }),
      ),
    ],
  };
  const draw = (document: Document): Element => standAlone(Plot.plot({ ...plot, document }), title);
  const forPhone = (): Chart =>
    drawChart(spec.forPhone?.() ?? spec, { ...options, width: PHONE_WIDTH });
  return new Chart(title, width, draw, SMALLEST_SCALE * width > PHONE_WIDTH ? forPhone : undefined);
}

/** Bands for `count` rows that fill `height`, with room for a name above each. */
function stackedAxis(count: number, height: number): AxisLayout {
  const padding = LINE / (LINE + height / count);
  const domain = Array.from({ length: count }, (_, row) => row);
  const bands = {
    type: "band",
    domain,
    paddingInner: padding,
    paddingOuter: padding / 2,
    align: 1,
  } as const;
  return { scale: { ...bands, round: false, ticks: [] }, labelWidth: 0 };
}

function namesAbove(names: readonly string[], height: number, room: number): Plot.Markish {
  const texts = names.map((name) => shorten(name, room));
  const at = {
    y: [...names.keys()],
    frameAnchor: "left",
    dy: 2 - height / names.length / 2,
  } as const;
  return Plot.text(texts, { ...at, fill: INK, stroke: "white" });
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
  set(svg, { "font-family": FONT, "font-size": FONT_SIZE, style: FONT_FIT });
  set(add("rect"), { width: "100%", height: "100%", fill: "white" });
  add("title").textContent = title;
  return svg;
}
