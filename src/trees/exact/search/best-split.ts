/** Gains closer than this share of the node's impurity are a tie: rounding must not pick a winner. */
const TIE_TOLERANCE = 1e-11;

/** Which side a scan gives the rows that miss the value. */
export const NONE_MISSING = 0;
export const MISSING_LEFT = 1;
export const MISSING_RIGHT = 2;

/**
 * The best cut so far at one node. A tie goes to the candidate drawn first and then to the lowest
 * cut, in whichever order the cuts are examined, so every search strategy grows the same tree.
 */
class BestSplit {
  /** The gain that a cut must exceed, in the scan under way. */
  bar = NaN;
  /** The number of rows that a cut may leave on its left. */
  fewestLeft = 0;
  mostLeft = 0;

  gain = NaN;
  leftRows = 0;
  leftWeight = NaN;
  /** Which of the node's candidates leads; −1 while there is no cut. */
  candidate = -1;
  missing = NONE_MISSING;
  /** The rows on either side of the cut, by position; −1 if only `cutCode` is known. */
  lowPosition = -1;
  highPosition = -1;
  /** The highest code that goes left. For a random cut, −1 if only `threshold` is known. */
  cutCode = 0;
  /** Set only for a random cut. */
  threshold = NaN;
  /** How far along its range a linear column is cut, while its threshold is yet to be found. */
  share = NaN;

  private impurity = NaN;
  private tolerance = NaN;
  private size = 0;
  private scanCandidate = 0;
  private scanMissing = NONE_MISSING;

  /** Starts afresh for a node of `size` rows. */
  open(impurity: number, size: number, minLeafRows: number): void {
    this.impurity = impurity;
    this.tolerance = impurity * TIE_TOLERANCE;
    this.size = size;
    this.fewestLeft = minLeafRows;
    this.gain = -1 - impurity;
    this.candidate = -1;
  }

  /** Whether the leader leaves both children pure, so that no later candidate can beat it. */
  get isPerfect(): boolean {
    return this.reaches(this.impurity);
  }

  /** Whether the leader ties with or beats `gain`. */
  reaches(gain: number): boolean {
    return this.gain >= gain - this.tolerance;
  }

  /** Whether a cut that gains at most `bound` cannot even tie with the leader. */
  isBeyond(bound: number): boolean {
    return bound < this.gain - this.tolerance;
  }

  /** Readies `bar` for a scan of cuts that have more than `rowsBefore` rows on their left. */
  admit(candidate: number, missing: number, missingRows: number, rowsBefore: number): void {
    const winsTies =
      candidate !== this.candidate
        ? candidate < this.candidate
        : missing !== this.missing
          ? missing < this.missing
          : rowsBefore < this.leftRows;
    this.bar = this.gain + (winsTies ? -this.tolerance : this.tolerance);
    // Parting the missing rows from all others is left to the scan that has them on the left.
    const fewestRight = missing === MISSING_RIGHT ? missingRows + 1 : 0;
    this.mostLeft = this.size - Math.max(this.fewestLeft, fewestRight);
    this.scanCandidate = candidate;
    this.scanMissing = missing;
  }

  /** Makes a cut of the scan under way the leader, if it is allowed and clears the bar. */
  enter(gain: number, leftRows: number, leftWeight: number): boolean {
    if (!(gain > this.bar) || leftRows < this.fewestLeft || leftRows > this.mostLeft) return false;
    this.gain = gain;
    this.bar = gain + this.tolerance;
    this.leftRows = leftRows;
    this.leftWeight = leftWeight;
    this.candidate = this.scanCandidate;
    this.missing = this.scanMissing;
    return true;
  }

  /** Notes that the leader is known only by the highest code that goes left. */
  setCutCode(cutCode: number): void {
    this.lowPosition = -1;
    this.cutCode = cutCode | 0;
  }
}

export const bestSplit: BestSplit = /* @__PURE__ */ new BestSplit();
