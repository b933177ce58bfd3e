import "./styles/base.css";
import "./styles/app.css";
import "./styles/start.css";
import "./styles/game.css";
import "./styles/panel.css";
import { render } from "preact";
import { App } from "./app/app.js";
import { Shell } from "./app/shell.js";
import { connectToWorker, runAsWorker } from "./session/worker.js";

function runAsPage(gameFailure: string | undefined): void {
  const script = (document.currentScript as HTMLScriptElement).src;
  const replay = document.getElementById("replay")?.textContent?.trim() ?? "";
  const ownsPage = replay === "" && location.protocol !== "about:";
  const shell = new Shell(() => connectToWorker(script), ownsPage);
  if (gameFailure !== undefined) shell.tell(gameFailure);
  else if (ownsPage) shell.followAddress();
  else if (replay !== "") void shell.openEmbedded(replay);
  render(<App shell={shell} />, document.getElementById("app") ?? document.body);
}

/** The page and its worker run the same script. `gameFailure` says why a user's game could not be added. */
export function start(gameFailure?: string): void {
  if (typeof document === "undefined") runAsWorker();
  else runAsPage(gameFailure);
}
