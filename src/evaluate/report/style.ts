import { html } from "./html.js";

/** After Okabe and Ito, whose colours stay apart under the common kinds of colour blindness. For light, then dark. */
const COLOURS = [
  ["#0072b2", "#56b4e9"],
  ["#e69f00", "#f0b132"],
  ["#009e73", "#2fc59b"],
  ["#cc79a7", "#e095bf"],
  ["#3b3f46", "#e6e6e6"],
  ["#d55e00", "#f0762b"],
  ["#56b4e9", "#3080d0"],
  ["#a89f1c", "#f0e442"],
];

export const COLOUR_COUNT = COLOURS.length;

export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --text: #1c2128; --faint: #5d6570; --rule: #e3e2dc; }
${COLOURS.map(([light], index) => `.ink${index} { color: ${light}; }`)}
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1b2027; --text: #e8eaed; --faint: #9ba4b0; --rule: #303741; }
  ${COLOURS.map(([, dark], index) => `.ink${index} { color: ${dark}; }`)}
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 68rem; padding: 2rem 1rem 4rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 2rem; letter-spacing: -0.02em; }
h2 { margin: 2.5rem 0 0; font-size: 1.3rem; letter-spacing: -0.01em; }
h3 { margin: 0 0 0.5rem; font-size: 0.95rem; }
a { color: inherit; }
small, .note { color: var(--faint); }
.note { margin: 0.2rem 0 0.8rem; }
code, pre { font-family: ui-monospace, monospace; font-size: 0.85em; }
code { user-select: all; }
.cards { display: grid; gap: 0.8rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr)); margin-top: 0.8rem; }
.cards.many { grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr)); }
.cards.wide { grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr)); }
.columns { columns: 26rem; column-gap: 0.8rem; margin-top: 0.8rem; }
.columns .card { margin-bottom: 0.8rem; break-inside: avoid; }
.card { min-width: 0; padding: 1rem; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
section > .card { margin-top: 0.8rem; }
.card > svg { max-height: 20rem; }
.contrasts { margin: 0 0 0.8rem; padding-left: 2.2rem; }
.verdicts { margin: 1.2rem 0 0; padding-left: 2.2rem; font-size: 1.1rem; }
.verdicts li + li { margin-top: 0.4rem; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0.3rem 0; font-size: 0.9em; }
.key { display: inline-flex; align-items: baseline; }
.key i { flex: none; width: 0.7em; height: 0.7em; margin-right: 0.4em; border-radius: 50%; background: currentColor; }
svg { display: block; width: 100%; overflow: visible; fill: currentColor; }
text { fill: var(--faint); font-size: 12px; text-anchor: middle; }
text.end { text-anchor: end; dominant-baseline: middle; }
.rule { stroke: var(--rule); }
.reference { stroke: var(--faint); }
.band { opacity: 0.16; }
.area { stroke: var(--card); stroke-width: 0.5; opacity: 0.85; }
.mark { stroke-dasharray: 1 3; font-size: 10px; }
.network { display: grid; grid-template-columns: fit-content(29%) 1fr fit-content(29%); gap: 0.9em; font-size: 12px; }
.network > div { display: grid; grid-auto-rows: minmax(1.65em, 1fr); align-items: center; line-height: 1; }
.network > div:first-child { text-align: right; }
.network > svg { height: 0; min-height: 100%; }
.network path { fill: none; stroke: currentColor; opacity: 0.45; vector-effect: non-scaling-stroke; }
.curve { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.dashed { stroke-dasharray: 4 4; stroke-width: 1.5; }
.whisker { stroke: currentColor; stroke-width: 3; stroke-linecap: round; }
.dot { stroke: var(--card); stroke-width: 1.5; }
.whiskers { display: flex; flex-wrap: wrap; column-gap: 1rem; }
.whiskers svg { width: calc(100% - 1.5rem); height: 1.3rem; margin: 0 0.75rem 0.4rem; }
.whiskers .axis { margin-top: -0.5rem; margin-bottom: 0; }
.value { margin-left: auto; }
.value small { margin-left: 0.4em; }
.part { display: grid; grid-template-columns: 6.5rem 1fr; gap: 0.5rem; align-items: center; padding: 0.3rem 0;
  border-top: 1px solid var(--rule); font-size: 0.85rem; line-height: 1.25; }
.bars { display: grid; grid-template-columns: 1fr 3rem 3.2rem; align-items: center; text-align: right; white-space: nowrap; }
.bars svg { height: 9px; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.35rem 1rem 0.35rem 0; text-align: left; vertical-align: top; overflow-wrap: break-word; }
th { color: var(--faint); font-size: 0.85em; font-weight: 600; }
td { border-top: 1px solid var(--rule); }
td code { display: block; min-width: min(16rem, 60vw); padding-top: 0.15rem; overflow-wrap: anywhere; }
.shares th, .shares td { padding: 0.3rem 0.4rem; text-align: center; white-space: nowrap; }
th.long, td.long, .shares .long { min-width: 6rem; overflow-wrap: anywhere; white-space: normal; }
.shares th:first-child, .shares td:first-child { padding-left: 0; text-align: left; }
.shares td:has(.share) { padding: 1px; }
.share { display: block; padding: 0.3rem; background: color-mix(in srgb, currentColor var(--lead), transparent); }
.share span { color: var(--text); }
.replays td { vertical-align: middle; overflow-wrap: anywhere; }
.replays td:last-child { padding-right: 0; white-space: nowrap; }
.replays button { padding: 0.3rem 0.7rem; font: inherit; text-align: left; cursor: pointer; }
.replays button[aria-pressed="true"] { font-weight: 700; }
#viewer { display: block; width: 100%; height: max(85vh, 32rem); margin-top: 1rem; border: 0; border-radius: 0.6rem; background: #111; }
@media (max-height: 32rem) { #viewer { height: 100vh; height: 100svh; } }
@media (max-width: 34rem) {
  body { padding: 1.2rem 0.6rem 2rem; }
  h1 { font-size: 1.6rem; }
  .card { padding: 0.7rem; }
  .contrasts, .verdicts { padding-left: 1.7rem; font-size: 1rem; }
  .card > svg text { font-size: 14px; }
  .network { font-size: 10px; }
  .network circle { r: 3.5px; }
  .listed tr:has(th) { display: none; }
  .listed tr:has(td), .replays tr { display: flex; flex-wrap: wrap; gap: 0.2rem 1rem; padding: 0.5rem 0; border-top: 1px solid var(--rule); }
  table.listed td, .replays td { padding: 0; border: 0; text-align: left; overflow-wrap: anywhere; white-space: normal; }
  .listed td:first-child, .listed td:has(code), .replays td:first-child { flex-basis: 100%; }
  .listed td:first-child { font-weight: 600; }
  .listed td:not([data-head=""])::before { content: attr(data-head) ": "; color: var(--faint); font-size: 0.85em; font-weight: 400; }
  .share { display: inline-block; padding: 0 0.3rem; }
  .replays button { width: 100%; min-height: 40px; }
  .replays .note { flex: 1; margin: 0; }
  .replays a { display: block; min-height: 40px; }
  #viewer { width: calc(100% + 1.2rem); margin-inline: -0.6rem; border-radius: 0; }
}
</style>`;
