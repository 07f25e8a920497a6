import type { Chart } from "treemoot/plot";

/** x and y, each from 0 to `SIDE`. */
export type Place = readonly [x: number, y: number];
export const SIDE = 100;

const STEP = 2;
const MOVES: Readonly<Record<string, Place | undefined>> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, STEP],
  ArrowDown: [0, -STEP],
};

export interface BoardEvents {
  /** A click at `place`, or without one the Enter key at the cross. */
  onPlace(place?: Place): void;
  onMove(by: Place): void;
}

/** A picture that takes points from the pointer and from the keyboard. */
export class Board {
  readonly #element: HTMLElement;
  readonly #cross = document.createElement("span");

  constructor(element: HTMLElement, { onPlace, onMove }: BoardEvents) {
    this.#element = element;
    Object.assign(this.#cross, { className: "cross", textContent: "+", ariaHidden: "true" });
    element.addEventListener("click", ({ clientX, clientY }) => {
      const { left, bottom, width, height } = this.#area();
      const place: Place = [
        (SIDE * (clientX - left)) / width,
        (SIDE * (bottom - clientY)) / height,
      ];
      if (place.every((value) => value >= 0 && value <= SIDE)) onPlace(place);
    });
    element.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (move) onMove(move);
      else if (event.key === "Enter") onPlace();
      else return;
      event.preventDefault();
    });
  }

  /** The width to draw at, so that the text keeps its size on a narrow screen. */
  get width(): number {
    return Math.max(this.#element.clientWidth, 280);
  }

  show(chart: Chart): void {
    const [old, svg] = [this.#element.querySelector("svg"), chart.toElement()];
    // A redraw between the press and the release of a button must not swallow the click.
    svg.style.pointerEvents = "none";
    if (old) old.replaceWith(svg);
    else this.#element.append(svg, this.#cross);
  }

  moveCross([x, y]: Place): void {
    const [area, whole] = [this.#area(), this.#element.getBoundingClientRect()];
    this.#cross.style.left = `${area.left - whole.left + (area.width * x) / SIDE}px`;
    this.#cross.style.top = `${area.bottom - whole.top - (area.height * y) / SIDE}px`;
  }

  /** Where the area inside the axes is on the screen. */
  #area(): DOMRect {
    return (
      this.#element.querySelector('[aria-label="frame"]') ?? this.#element
    ).getBoundingClientRect();
  }
}
