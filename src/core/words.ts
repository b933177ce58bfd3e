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

/** Text from a user or a file on one line, without the characters that a terminal or a browser would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "?");
}
