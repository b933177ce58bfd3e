const LIST = new Intl.ListFormat("en-GB");

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}
