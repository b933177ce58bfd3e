/** As many items as fit in `room` characters, and then the number of the others. */
export function fitted(items: readonly string[], room: number, separator: string): string {
  let size = 0;
  const count = items.findIndex((item) => {
    size += item.length + separator.length;
    return size > room;
  });
  return (count < 0 ? items : [...items.slice(0, count), `(no room for ${items.length - count} more)`]).join(separator);
}
