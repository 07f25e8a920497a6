/** Squared distances within this fraction of each other tie, so that rounding settles nothing. */
const TIE = 1e-9;

/**
 * Collects one row's nearest neighbours. There is a fixed number of *seats*; a training row takes
 * one for each time it was drawn, and the rows that tie for the last seats share them equally.
 */
export class Neighborhood {
  /** The first `size` entries are the rows so far, with their squared distances. */
  readonly rows: number[] = [];
  readonly distances: number[] = [];
  /** After `settle`, the part of each row that is seated, from 0 to 1. */
  readonly shares: number[] = [];
  size = 0;
  /** No row beyond this squared distance can be seated. */
  limit = Infinity;
  readonly #repeats: Int32Array;
  /** A heap of the seats' squared distances, with the farthest first. */
  readonly #seats: Float64Array;

  constructor(seatCount: number, repeats: Int32Array) {
    this.#repeats = repeats;
    this.#seats = new Float64Array(seatCount);
  }

  clear(): void {
    this.size = 0;
    this.limit = Infinity;
    const seats = this.#seats;
    for (let seat = 0; seat < seats.length; seat++) seats[seat] = Infinity;
  }

  /** Adds a row whose squared distance is within `limit`. */
  add(row: number, distance: number): void {
    this.rows[this.size] = row;
    this.distances[this.size++] = distance;
    const seats = this.#seats;
    for (let copies = this.#repeats[row]; copies > 0 && distance < seats[0]; copies--) {
      let seat = 0;
      for (let child = 1; child < seats.length; child = 2 * seat + 1) {
        if (child + 1 < seats.length) child += +(seats[child + 1] > seats[child]);
        if (seats[child] <= distance) break;
        seats[seat] = seats[child];
        seat = child;
      }
      seats[seat] = distance;
    }
    this.limit = seats[0] * (1 + TIE);
  }

  /** Drops the rows that lost their seats, and works out the shares of the others. */
  settle(): void {
    const { rows, distances, shares, limit } = this;
    const tieStart = this.#seats[0] * (1 - TIE);
    let freeSeats = this.#seats.length;
    let tied = 0;
    let kept = 0;
    for (let entry = 0; entry < this.size; entry++) {
      if (distances[entry] > limit) continue;
      if (distances[entry] < tieStart) freeSeats -= this.#repeats[rows[entry]];
      else tied += this.#repeats[rows[entry]];
      rows[kept] = rows[entry];
      distances[kept++] = distances[entry];
    }
    this.size = kept;
    for (let entry = 0; entry < kept; entry++) {
      shares[entry] = distances[entry] < tieStart ? 1 : freeSeats / tied;
    }
  }
}
