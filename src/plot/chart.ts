import { drawingDocument } from "./document.ts";
import { figure, page } from "./page.ts";
import { withoutControls } from "./text.ts";

/** `SVGSVGElement` in a program that has the DOM's types. One for Node needs none. */
type SvgElement = typeof globalThis extends { SVGSVGElement: { prototype: infer Element } }
  ? Element
  : unknown;

/**
 * A finished picture: one SVG that holds its own title, axis titles and legend.
 *
 * @example
 * writeFileSync("tree.svg", plotTree(tree).toSvg()); // in Node
 * document.body.append(plotTree(tree).toElement()); // in a page
 */
export class Chart {
  readonly title: string;
  /** In pixels. */
  readonly width: number;
  readonly #draw: (document: Document) => Element;
  readonly #forPhone: (() => Chart) | undefined;

  /** @internal */
  constructor(
    title: string,
    width: number,
    draw: (document: Document) => Element,
    forPhone?: () => Chart,
  ) {
    this.#forPhone = forPhone;
    this.title = title;
    this.width = width;
    this.#draw = draw;
    Object.freeze(this);
  }

  /** A new element to put in a page. It shrinks to fit its container. */
  toElement(): SvgElement {
    const svg = this.#draw(drawingDocument()) as SVGSVGElement;
    svg.style.maxWidth = "100%";
    svg.style.height = "auto";
    return svg;
  }

  /** The text of a standalone SVG file. */
  toSvg(): string {
    // A browser writes HTML, whose name for the no-break space XML does not know.
    return withoutControls(this.#draw(drawingDocument()).outerHTML).replaceAll("&nbsp;", "&#160;");
  }

  /** The text of a self-contained HTML file. */
  toHtml(): string {
    return page(this.title, this.toFigure());
  }

  /** @internal */
  toFigure(): string {
    return figure(this.toSvg(), this.width, this.#forPhone?.().toSvg());
  }
}
