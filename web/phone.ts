/** The screens on which the board lies under a sheet. The style sheets have the same query. */
export const PHONE = "(max-width: 760px), (max-height: 500px)";
