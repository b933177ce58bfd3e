import { strToU8 } from "fflate";
import type { Replay } from "../../runtime/replay.js";
import { encodeReplay } from "../../runtime/replay-bytes.js";
import { SLOT_START, toBase64 } from "../../runtime/replay-page.js";
import { asScore } from "./format.js";
import { type Content, html, type Markup } from "./html.js";
import { section } from "./page.js";

export interface LabelledReplay {
  readonly label: string;
  /** Whose score it is, as the subject of a sentence. */
  readonly scorer: string;
  readonly score: number;
  /** Shown in place of the score. */
  readonly note?: string;
  readonly replay: Replay;
}

/** The report holds the browser app once, and fills its slot with whichever replay is chosen. */
const SCRIPT = html`<script>
const viewer = document.querySelector("#viewer");
const buttons = [...document.querySelectorAll(".replays button")];
function show(chosen) {
  const { page, slot } = viewer.dataset;
  const text = new TextDecoder().decode(Uint8Array.from(atob(page), (character) => character.charCodeAt(0)));
  viewer.srcdoc = text.replace(slot, slot + chosen.closest("tr").querySelector("a").href.split(",")[1]);
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}
for (const button of buttons) button.onclick = () => { show(button); viewer.scrollIntoView({ block: "nearest" }); };
new IntersectionObserver(([entry], observer) => {
  if (!entry.isIntersecting) return;
  observer.disconnect();
  if (viewer.srcdoc === "") show(buttons[0]);
}).observe(viewer);
</script>`;

function row({ label, scorer, score, note, replay }: LabelledReplay): Markup {
  const file = toBase64(encodeReplay(replay, { gzip: true }));
  return html`<tr><td><button aria-pressed="false">${label}</button></td>
<td class="note">${replay.steps} steps. ${note ?? `${scorer} scores ${asScore(score)}.`}</td>
<td><a download="${replay.game}-${replay.seed}.json.gz" href="data:application/gzip;base64,${file}">Download</a></td></tr>`;
}

/** `appPage` is the browser app, with its slot empty. */
export function replaysSection(replays: readonly LabelledReplay[], appPage: string): Content {
  if (replays.length === 0) return false;
  return section(
    "Replays",
    "Choose one to watch it below.",
    html`<table class="replays">${replays.map(row)}</table>
<iframe id="viewer" title="Replay viewer" data-slot="${SLOT_START}" data-page="${toBase64(strToU8(appPage))}"></iframe>${SCRIPT}`,
  );
}
