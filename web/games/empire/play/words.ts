const LIST = new Intl.ListFormat("en-GB");

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
