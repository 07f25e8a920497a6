/*
 * Reading users' arrays, at one speed whatever the program has read before.
 *
 * V8 has six kinds of array: of small integers, doubles or anything, each with or without holes. A
 * place in the code that indexes several kinds rewrites the user's doubles as boxed numbers, at three
 * times the size, and one that calls `at` becomes ten times slower once it has met five. So a loop
 * over many cells takes them as a function's arguments, which are all of one kind.
 */

/** So many arguments are sure to fit on the stack. */
export const MOST_SPREAD = 4096;

/** `container[key]`, for a few cells. As this place also reads names, V8 leaves the arrays alone. */
export function read(container: object, key: string | number): unknown {
  return (container as Record<string, unknown>)[key];
}

/** Whether V8 is likely to hold `list` as plain doubles. If it does, no test here scans it. */
export function seemsDoubles(list: object): list is unknown[] {
  if (!Array.isArray(list) || !Object.isExtensible(list)) return false;
  const first = read(list, 0);
  return typeof first === "number" && first % 1 !== 0 && !list.includes(null);
}

/**
 * Copies `list` into `table` from `start` on, and says whether it held only finite numbers. This is three times
 * as quick as spreading while every list `seemsDoubles` rightly, and a third slower once one has not.
 */
export function copyDoubles(list: unknown[], table: Float64Array, start: number): boolean {
  const first = start | 0;
  let isClean = true;
  list.forEach((cell, at) => {
    if (typeof cell === "number" && cell - cell === 0) table[(first + at) | 0] = cell;
    else isClean = false;
  });
  // `forEach` passes over holes.
  return isClean && !list.includes(undefined);
}
