// The page's plain script, which checks the browser and unpacks the rest. That travels gzipped and in base91, which
// keeps an exported replay small.
import { fromBase91 } from "./base91.js";
import { BLOCKED, crashed, DAMAGED, lacking, TOO_OLD, takeFallback } from "./fallback.js";
import { missingFeatures } from "./requirements.js";

/** The build fills this in. Importing it would bring a compression library along. */
declare const WEIGHTS_GLOBAL: string;

const fail = takeFallback();

/** Throws if the page ends before that slot. */
function textOf(id: string): string {
  return (document.getElementById(id) as HTMLElement).textContent;
}

function unpack(text: string): Response {
  return new Response(new Blob([fromBase91(text)]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function weightsIn({ dataset, textContent }: HTMLElement): Promise<[string | undefined, string]> {
  return [dataset.weights, textContent === "" ? "" : await unpack(textContent).text()];
}

function run(script: Blob, style: string): void {
  const onError = ({ error, message }: ErrorEvent): void =>
    fail(error instanceof SyntaxError ? TOO_OLD : crashed(message));
  const element = Object.assign(document.createElement("script"), {
    src: URL.createObjectURL(script),
    onload: () => removeEventListener("error", onError),
    onerror: () => fail(BLOCKED),
  });
  addEventListener("error", onError);
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  document.body.append(element);
}

async function load(): Promise<void> {
  const [style, code, weights] = await Promise.all([
    unpack(textOf("style")).text(),
    unpack(textOf("code")).arrayBuffer(),
    Promise.all([...document.querySelectorAll<HTMLElement>("[data-weights]")].map(weightsIn)),
  ]);
  const game = Uint8Array.from(atob(textOf("game-script")), (character) => character.charCodeAt(0));
  // The script's address also starts the worker, so the weights and a user's game go into the same blob.
  const parts = [`self.${WEIGHTS_GLOBAL} = ${JSON.stringify(Object.fromEntries(weights))};`, game, code];
  run(new Blob(parts, { type: "text/javascript;charset=utf-8" }), style);
}

// This script comes before the slots, so that it is there even in a page that is cut short.
addEventListener("DOMContentLoaded", () => {
  const missing = missingFeatures();
  if (missing.length > 0) fail(lacking(missing));
  else load().catch(() => fail(DAMAGED));
});
