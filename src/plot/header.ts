import * as Plot from "@observablehq/plot";
import type { Interval } from "./options.ts";
import { strokeAt } from "./labels.ts";
import { INK, MUTED, shade } from "./palette.ts";
import { formatNumber, shorten, textWidth, wrap } from "./text.ts";

/** One entry of a legend: a symbol, a stretch of line, or both. */
export interface LegendEntry {
  readonly name: string;
  readonly color: string;
  readonly symbol?: Plot.SymbolName;
  readonly dash?: string;
  readonly hollow?: boolean;
}

/** The legend of a heat map. */
export interface ColorRamp {
  readonly label: string;
  readonly domain: Interval;
}

export interface HeaderParts {
  readonly title: string;
  readonly note?: string;
  readonly keys?: readonly LegendEntry[];
  readonly ramp?: ColorRamp;
}

/** The number of shades in a heat map. */
export const SHADES = 12;
const MOST_KEYS = 30;
const EDGE = 8;
const LINE = 18;

/** The title, the note and the legend, stacked at the top of a picture. */
export class Header {
  /** The pixels taken so far. */
  height = 6;
  /** Each makes a mark, given where the plotting area starts. */
  readonly #parts: ((left: number, top: number) => Plot.Markish)[] = [];
  readonly #room: number;

  constructor({ title, note = "", keys = [], ramp }: HeaderParts, width: number) {
    this.#room = width - 2 * EDGE;
    // Bold letters are about a pixel wider.
    for (const line of wrap(title, this.#room, 16, 3)) {
      this.#text(line, 0, { fontSize: 15, fontWeight: "bold" });
      this.height += LINE + 2;
    }
    for (const line of wrap(note, this.#room, 12, 8)) {
      this.#text(line, 0, { fill: MUTED });
      this.height += LINE - 2;
    }
    if (keys.length > 0) this.#addKeys(keys);
    if (ramp) this.#addRamp(ramp);
  }

  marks(left: number, top: number): Plot.Markish[] {
    return this.#parts.map((part) => part(left, top));
  }

  #addKeys(keys: readonly LegendEntry[]): void {
    this.height += 3;
    const shown = keys.slice(0, MOST_KEYS);
    if (keys.length > MOST_KEYS) {
      shown.push({ name: `and ${keys.length - MOST_KEYS} more`, color: "none" });
    }
    let x = 0;
    for (const { name, color, symbol, dash, hollow } of shown) {
      const sign = dash ? 28 : 16;
      const label = shorten(name, Math.min(this.#room - sign, 260));
      if (x + sign + textWidth(label) > this.#room) [x, this.height] = [0, this.height + LINE];
      if (dash) this.#line(x, 23, { stroke: color, strokeWidth: 2, strokeDasharray: dash });
      if (symbol) {
        const paint = hollow ? { stroke: color } : { fill: color };
        this.#add(x + sign / 2 - 2, (at) => Plot.dot([0], { ...at, ...paint, symbol, r: 4.5 }));
      }
      this.#text(label, x + sign);
      x += sign + textWidth(label) + 14;
    }
    this.height += LINE;
  }

  #addRamp({ label, domain }: ColorRamp): void {
    const digits = 2 + Math.log10(Math.abs(domain[1]) / (domain[1] - domain[0]) + 10);
    const [low, high] = domain.map((end) => formatNumber(end, Math.min(Math.floor(digits), 15)));
    const step = 8;
    const start = `${shorten(label, this.#room - SHADES * step - textWidth(low + high) - 24)}: ${low}`;
    const x = textWidth(start) + 5;
    this.#text(start, 0);
    this.#line(x - 1, SHADES * step + 2, { stroke: MUTED, strokeWidth: 12 });
    for (let level = 0; level < SHADES; level++) {
      this.#line(x + level * step, step, { stroke: shade(level / (SHADES - 1)), strokeWidth: 10 });
    }
    this.#text(high, x + SHADES * step + 6);
    this.height += LINE;
  }

  #text(text: string, x: number, style: Plot.TextOptions = {}): void {
    this.#add(x, (at) => Plot.text([text], { ...at, lineAnchor: "middle", fill: INK, ...style }));
  }

  #line(x: number, length: number, style: Plot.MarkOptions): void {
    this.#add(x, (at) => strokeAt(at, length, 0, style));
  }

  #add(
    x: number,
    mark: (at: { frameAnchor: "top-left"; dx: number; dy: number }) => Plot.Markish,
  ): void {
    const y = this.height + LINE / 2;
    this.#parts.push((left, top) =>
      mark({ frameAnchor: "top-left", dx: EDGE + x - left, dy: y - top }),
    );
  }
}
