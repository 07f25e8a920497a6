import type { Label } from "../core/data/labels.ts";
import { Model, type Panel } from "../core/model.ts";
import { checkDepth } from "./nesting.ts";

/** A model with members. `M` is their type. */
export abstract class Ensemble<
  T extends Label = Label,
  M extends Model<T> = Model<T>,
> extends Model<T> {
  /** Each is a full model. */
  readonly members: readonly M[];
  /** How much each member counts. */
  readonly weights: readonly number[];
  /** @internal */
  override readonly panel: Panel<T>;
  /** How many ensembles lie one inside another here, this one included. */
  readonly #nesting: number;

  /** @internal */
  constructor(panel: Panel<T>) {
    super(panel);
    this.members = Object.freeze([...panel.members]) as readonly M[];
    this.weights = Object.freeze(Array.from(panel.weights));
    this.panel = panel;
    const inner = panel.members.reduce(
      (deepest, member) => Math.max(deepest, #nesting in member ? member.#nesting : 0),
      0,
    );
    this.#nesting = checkDepth("committee", inner + 1);
  }

  /** @internal */
  override get blockSize(): number {
    return this.panel.blockSize;
  }
}
