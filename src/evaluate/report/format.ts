export type Format = (value: number) => string;

function formatWith(options: Intl.NumberFormatOptions): Format {
  return new Intl.NumberFormat("en", options).format;
}

const MINUTE = 60;
const THREE_PLACES = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

export const asScore = formatWith(THREE_PLACES);
export const asGap = formatWith({ ...THREE_PLACES, signDisplay: "exceptZero" });
export const asPercent = formatWith({ style: "percent", maximumFractionDigits: 1 });
export const asAmount = formatWith({ maximumSignificantDigits: 3, notation: "compact" });
export const asWhole = formatWith({ maximumFractionDigits: 0, useGrouping: false });
export const asDuration: Format = (seconds) =>
  seconds < 2 * MINUTE ? `${asAmount(seconds)} seconds` : `${asAmount(seconds / MINUTE)} minutes`;
