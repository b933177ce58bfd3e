// Each replay has a small page of its own, and all share one player. A browser lets a page in a folder load a script
// beside it, though it may fetch no other file, so the player comes as a script.
import type { Game } from "../../../core/game.js";
import type { Replay } from "../../../runtime/replay.js";
import { encodeReplay } from "../../../runtime/replay-bytes.js";
import { NO_NETWORK, SLOT_START, toBase64 } from "../../../runtime/replay-page.js";
import { html, Markup } from "../../report/html.js";
import { htmlFile } from "../../report/page.js";
import type { LeagueTask } from "../records.js";
import { linkFrom, playerPath, replayPath, STANDINGS } from "./addresses.js";
import { episodeTitle } from "./episode-sections.js";
import { lines, NO_ESCAPE, SitePage, words } from "./parts.js";
import type { PublicResult, PublicSeason } from "./public-season.js";
import type { Digest } from "./site.js";

const STYLE = html`<style>
html { color-scheme: dark; height: 100%; background: #12151a; color: #e8eaed; font: 15px/1.5 system-ui, sans-serif; }
body { display: flex; flex-direction: column; height: 100%; margin: 0; }
nav { display: flex; gap: 1rem; padding: 0.5rem 0.8rem; border-bottom: 1px solid #303741; white-space: nowrap; }
h1 { margin: 0; overflow: hidden; font: inherit; text-overflow: ellipsis; }
a { color: #7cc4ee; text-decoration: none; }
iframe { flex: 1; min-height: 0; border: 0; }
p { padding: 0 0.8rem; }
</style>`;

export interface Player {
  readonly path: string;
  readonly script: string;
  /** Lets a page run the player, and no other script. */
  readonly policy: string;
}

/** `appPage` is the browser app, with its slot empty. */
export function playerOf(appPage: string, digest: Digest): Player {
  const [before, after] = appPage.split(SLOT_START);
  const script = `// Marchland's replay player, which fills the frame of each replay's page.
const viewer = document.createElement("iframe");
viewer.id = "viewer";
viewer.title = "Replay viewer";
viewer.onload = () => viewer.focus();
viewer.srcdoc = ${JSON.stringify(before + SLOT_START)} + document.getElementById("replay").textContent + ${JSON.stringify(after)};
document.getElementById("waiting").replaceWith(viewer);
`;
  // The frame inherits the page's policy. Browsers differ on whether 'self' covers the files of a folder.
  const inline = [...appPage.matchAll(/<script>(.*?)<\/script>/gs)].map(
    ([, code]) => `'sha256-${digest(code, "base64")}'`,
  );
  const policy = NO_NETWORK.replace("script-src 'unsafe-inline'", `script-src 'self' file: ${inline.join(" ")}`);
  return { path: playerPath(digest, script), script, policy: `${policy}; ${NO_ESCAPE}` };
}

/** The app would take an entrant with such a name for the built-in policy, or for a person. */
function isReserved(game: Game, name: string): boolean {
  return name === "person" || game.policies.some((policy) => policy.name === name.split("?")[0]);
}

/** By player. A built-in policy has none, and keeps its spec. */
function labelsIn(season: PublicSeason, { players }: LeagueTask): (string | undefined)[] {
  return players.map((player) => {
    if (season.entrantOf(player) === undefined) return undefined;
    const name = season.nameOf(player);
    return isReserved(season.site.game, name) ? `entrant ${name}` : name;
  });
}

/** The same replay with entrants' names in place of their specs. */
function named(season: PublicSeason, result: PublicResult, replay: Replay): Replay {
  const labels = labelsIn(season, result.task);
  const policies = replay.policies.map((spec, agent) => labels[result.task.seats[agent]] ?? spec);
  const { failure } = replay;
  if (failure === undefined) return { ...replay, policies };
  const reason = lines(result.failure?.reason ?? failure.reason);
  return { ...replay, policies, failure: { ...failure, policy: policies[failure.agent], reason } };
}

export class ReplayPage {
  readonly path: string;
  /** Stands for all that decides the replay in the page, so that an unchanged one need not be packed again. */
  private readonly mark: string;

  constructor(
    private readonly season: PublicSeason,
    private readonly result: PublicResult,
  ) {
    const { digest, summary } = season;
    this.path = replayPath(digest, summary.number, result.task.id);
    const source = JSON.stringify([result.hash, result.steps, result.failure?.reason, labelsIn(season, result.task)]);
    this.mark = `<!--${digest(source, "hex")}-->${SLOT_START}`;
  }

  pack(replay: Replay): string {
    return toBase64(encodeReplay(named(this.season, this.result, replay), { gzip: true }));
  }

  /** What `pack` gave, if an earlier file of this page holds it whole. */
  packedIn(file: string): string | undefined {
    return file
      .split(this.mark)
      .at(1)
      ?.match(/^[\w+/=]+(?=<\/script>)/)?.[0];
  }

  write(packed: string, player: Player): string {
    const { season, result } = this;
    const page = new SitePage(season, this.path);
    const linked = (name: string, id: string): Markup => {
      const entrant = season.entrantOf(id);
      return entrant === undefined ? words(name) : page.entrant(entrant);
    };
    const title = episodeTitle(season, result.task, (name) => name).join("");
    const body = html`<nav>${page.link(season.folder + STANDINGS, "← Standings")}<h1>${episodeTitle(season, result.task, linked)}</h1></nav>
<p id="waiting">The player is loading. It needs JavaScript, and the rest of this site's files.</p>
${new Markup(`${this.mark}${packed}</script>`)}
<script src="${linkFrom(this.path, player.path)}"></script>`;
    return htmlFile(title, player.policy, STYLE, body);
  }
}
