/** How much one input column matters. */
export interface Importance {
  /** The column's position. */
  readonly column: number;
  /** Its own name, or `x3` for column 3. */
  readonly name: string;
  readonly importance: number;
  /** The standard deviation over the shuffles, or over the trees. */
  readonly deviation: number;
}

/** Most important first; equal ones keep their order. */
export function rankImportances(importances: Importance[]): Importance[] {
  return importances.sort((a, b) => b.importance - a.importance);
}
