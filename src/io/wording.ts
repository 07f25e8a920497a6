/** How messages name an option: as a program passes it, or as the command's flag. */
export interface Wording {
  /** "the keep option" */
  name(option: string): string;
  /** "the header option to false", to follow "set". */
  switched(option: string, isOn: boolean): string;
}

export const IN_OPTIONS: Wording = {
  name: (option) => `the ${option} option`,
  switched: (option, isOn) => `the ${option} option to ${isOn}`,
};

/** "1 row", "2 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
