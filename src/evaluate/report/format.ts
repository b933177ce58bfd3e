export type Format = (value: number) => string;

/** Waits for its first use, since loading the locale would slow the start of commands that print no figure. */
function formatWith(options: Intl.NumberFormatOptions): Format {
  let formatter: Intl.NumberFormat | undefined;
  return (value) => {
    formatter ??= new Intl.NumberFormat("en", options);
    return formatter.format(value);
  };
}

const MINUTE = 60;
const THREE_PLACES = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

export const asScore = formatWith(THREE_PLACES);
export const asGap = formatWith({ ...THREE_PLACES, signDisplay: "exceptZero" });
export const asPercent = formatWith({ style: "percent", maximumFractionDigits: 1 });
export const asAmount = formatWith({ maximumSignificantDigits: 3, notation: "compact" });
export const asCount = formatWith({ maximumFractionDigits: 0 });
export const asWhole = formatWith({ maximumFractionDigits: 0, useGrouping: false });
export const asDuration: Format = (seconds) =>
  seconds < 2 * MINUTE ? `${asAmount(seconds)} seconds` : `${asAmount(seconds / MINUTE)} minutes`;
