/**
 * A set of typed arrays that hot loops can reach at full speed.
 *
 * V8 checks an ordinary typed array's type, address and length on every turn of a loop, but compiles
 * one that it finds on a prototype as a constant. Loops over several arrays run about 2.5 times as
 * fast that way. So `pinnedArrays` gives an empty object, and `pin` makes it inherit the arrays.
 */
export function pinnedArrays<Arrays extends object>(): Arrays {
  return Object.create({}) as Arrays;
}

/** By holder, the arrays that users' data passes through. */
const scratch = /* @__PURE__ */ new Map<object, unknown[]>();

/** Zeroes what fits and predictions left behind. None may be under way, and no model may be used again. */
export function erasePinned(): void {
  for (const array of [...scratch.values()].flat()) {
    if (ArrayBuffer.isView(array)) (array as Uint8Array).fill(0);
  }
}

/**
 * Fills `holder`. Doing so again makes V8 compile its users afresh, so it should be rare. `tables` are
 * the arrays that `erasePinned` must leave.
 */
export function pin<Arrays extends object>(
  holder: Arrays,
  arrays: Arrays,
  tables: unknown[] = [],
): void {
  scratch.set(
    holder,
    Object.values(arrays).filter((array) => !tables.includes(array)),
  );
  Object.setPrototypeOf(Object.getPrototypeOf(holder), arrays);
  // V8 optimises a new prototype only once an object made directly from it has been enumerated.
  for (const name in Object.create(arrays)) void name;
}
