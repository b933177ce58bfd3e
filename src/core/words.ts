/** Such as "1 seed" or "2 seeds". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** One word of a POSIX shell, whatever the text holds. */
export function shellWord(text: string): string {
  return /^[\w./=:,+@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Such as "a, b and c". */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
