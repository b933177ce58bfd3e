import { html } from "../../report/html.js";

/** What the site adds to the reports' style. */
export const SITE_STYLE = html`<style>
:root { --link: #00619a; }
@media (prefers-color-scheme: dark) { :root { --link: #7cc4ee; } }
body { padding-top: 0.6rem; }
a { color: var(--link); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 1.2rem; margin-bottom: 1.6rem; border-bottom: 1px solid var(--rule); }
nav b { flex: 1; min-width: 5rem; overflow: hidden; color: var(--faint); text-overflow: ellipsis; white-space: nowrap; }
nav a { padding: 0.6rem 0; }
nav a[aria-current] { color: var(--text); box-shadow: 0 2px var(--link); }
h1 { line-height: 1.2; }
section > .note, .prose { max-width: 48rem; }
.card > p:first-child, .card > pre:first-child { margin-top: 0; }
.card > p:last-child, .card > pre:last-child { margin-bottom: 0; }
.cards { align-items: start; }
/* Stacked accents could otherwise reach over other entrants' rows. */
td, h1, .key, .said, pre { overflow: clip; }
.said, pre { white-space: pre-wrap; }
pre { padding: 0.6rem 0.8rem; border-radius: 6px; background: var(--page); }
pre code { font-size: 1em; }
.card > svg + .legend { justify-content: center; }
details > summary { padding: 0.5rem 0; cursor: pointer; }
.tag { padding: 0 0.4em; border: 1px solid var(--rule); border-radius: 4px; font-weight: 400; white-space: nowrap; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: 0.8rem; margin-top: 1.2rem; }
.figures h3 { margin: 0; color: var(--faint); font-size: 0.85em; }
.figures b { display: block; font-size: 1.7rem; line-height: 1.3; letter-spacing: -0.02em; }
.alert { margin-top: 1.2rem; border-left: 4px solid #d55e00; }
.ranking { table-layout: fixed; }
.ranking thead { position: sticky; top: 0; z-index: 1; background: var(--card); }
.ranking th, .ranking td { padding: 0.25rem 0.8rem 0.25rem 0; vertical-align: middle; }
.ranking .place { width: 2.6rem; color: var(--faint); text-align: right; }
.ranking .name { width: 27%; overflow-wrap: anywhere; }
.ranking .name a { font-weight: 600; }
.ranking .name small { white-space: nowrap; }
.ranking .rating { width: 13rem; white-space: nowrap; }
.ranking .rating b { display: inline-block; min-width: 3.1em; }
.ranking .interval { padding: 0 1.2rem; }
.ranking .interval svg { height: 2rem; }
.ranking th.interval svg { height: 1.6rem; font-weight: 400; }
.ranking .count { width: 5rem; padding-right: 0; color: var(--faint); text-align: right; }
.ranking tbody tr:hover { background: var(--page); }
.anchor { color: var(--faint); }
.matrix { width: auto; font-size: 0.85rem; }
.matrix th, .matrix td { padding: 1px; border: 0; text-align: center; vertical-align: middle; white-space: nowrap; }
.matrix td { width: 4.5rem; min-width: 2.9rem; height: 2.1rem; }
.unmet { background: var(--page) content-box; color: var(--faint); font-size: 0.85em; }
.matrix th:first-child { position: sticky; left: 0; max-width: min(15rem, 36vw); padding-right: 0.8rem; overflow: hidden;
  background: var(--card); font-size: 1em; text-align: left; text-overflow: ellipsis; }
.matrix .place { display: inline-block; min-width: 2em; }
.upright thead span { display: inline-block; max-height: 6.5rem; margin-bottom: 0.3rem; overflow: hidden; text-overflow: ellipsis;
  writing-mode: vertical-rl; rotate: 180deg; }
.matrix thead th { vertical-align: bottom; }
.matrix .share { padding: 0.35rem 0; border-radius: 3px; }
.matrix .share, .scale .share { display: block; }
.scale { display: flex; flex-wrap: wrap; align-items: center; gap: 2px; color: var(--faint); font-size: 0.85rem; }
.scale .share { width: 1.4rem; height: 0.7rem; }
.scale small { padding: 0 0.4rem; font-size: 1em; }
.key { max-width: 100%; }
.change { white-space: nowrap; }
.watch a { padding: 0.7rem 1rem; overflow: hidden; border: 1px solid var(--rule); border-radius: 10px; background: var(--card);
  text-overflow: ellipsis; white-space: nowrap; }
.failures { margin: 0; padding-left: 1.2rem; }
.failures li + li { margin-top: 0.6rem; }
@media (min-width: 34.01rem) { .card > svg text { font-size: 9.5px; } }
@media (max-width: 54rem) {
  .ranking, .ranking thead, .ranking tbody { display: block; }
  .ranking tr { display: grid; grid-template-columns: 2.2rem 1fr auto; align-items: baseline; }
  .ranking tbody tr { padding-top: 0.3rem; border-top: 1px solid var(--rule); }
  .ranking tr > :is(.place, .name, .rating) { width: auto; padding: 0 0.5rem 0 0; border: 0; }
  .ranking tr > .rating { padding: 0; }
  .ranking td.rating { display: flex; flex-direction: row-reverse; align-items: baseline; gap: 0.4rem; }
  .ranking .rating b { min-width: 0; }
  .ranking .rating small { font-size: 0.75em; }
  .ranking .interval { grid-column: 2 / -1; padding: 0 1.1rem; border: 0; }
  .ranking td.interval svg { height: 1.2rem; }
  .ranking .count { display: none; }
}
@media (max-width: 34rem) {
  .figures { gap: 0.5rem; }
  .card > svg text { font-size: 12px; }
  .listed td:first-child { font-weight: 400; }
  #episodes .listed td:first-child::before { content: none; }
  .listed tr:nth-child(2) { border-top: 0; }
}
</style>`;
