import { strFromU8 } from "fflate";
import type { Replay } from "../../runtime/replay.js";
import { encodeReplay } from "../../runtime/replay-bytes.js";
import { Playback } from "../../runtime/replay-playback.js";
import { asScore } from "./format.js";
import { type Content, html, type Markup } from "./html.js";
import { card, section } from "./page.js";

export interface LabelledReplay {
  readonly label: string;
  readonly replay: Replay;
}

const INTERVALS = 40;
const FRAME_MILLISECONDS = 250;

const SCRIPT = html`<script>
for (const player of document.querySelectorAll(".player")) {
  const [button, slider] = player.children;
  const frames = [...player.nextElementSibling.children];
  const show = () => frames.forEach((frame, index) => { frame.hidden = index !== slider.valueAsNumber; });
  slider.oninput = show;
  button.onclick = () => { button.textContent = button.textContent === "Play" ? "Pause" : "Play"; };
  setInterval(() => {
    if (button.textContent === "Play") return;
    slider.value = (slider.valueAsNumber + 1) % frames.length;
    show();
  }, ${FRAME_MILLISECONDS});
}
</script>`;

function framesOf(replay: Replay): string[] {
  const playback = new Playback(replay);
  const interval = Math.ceil(replay.steps / INTERVALS);
  const frames = [playback.env.render()];
  while (!playback.done) {
    playback.step();
    if (playback.done || playback.env.tick % interval === 0) frames.push(playback.env.render());
  }
  return frames;
}

function player({ label, replay }: LabelledReplay): Markup {
  const frames = framesOf(replay);
  const last = frames.length - 1;
  const base64 = btoa(strFromU8(encodeReplay(replay, { gzip: true }), true));
  return card(
    label,
    html`<p class="note">${replay.steps} steps. Agent 0 (${replay.policies[0]}) scores ${asScore(replay.result.score)}.
<a download="${replay.game}-${replay.seed}.json.gz" href="data:application/gzip;base64,${base64}">Download</a></p>
<div class="player"><button>Play</button><input type="range" aria-label="Time" max="${last}" value="${last}"></div>
<div class="frames">${frames.map((frame, index) => html`<pre ${index < last && "hidden"}>${frame}</pre>`)}</div>`,
  );
}

export function replaysSection(replays: readonly LabelledReplay[]): Content {
  if (replays.length === 0) return false;
  const note = html`To check a download or watch its every step, give it to <code>marchland replay</code>.`;
  return section("Replays", note, html`<div class="cards wide">${replays.map(player)}</div>${SCRIPT}`);
}
