/**
 * The next of a run of random 32-bit integers, for loops that cannot afford a `Random`. Even steps
 * would be smoother, but some tables' rows fall in step with them.
 */
export const nextNoise = (noise: number): number => (Math.imul(noise, 0x2c9277b5) + 0x3c6ef35f) | 0;
