// The page's only plain script. The rest travels gzipped and in base91, which keeps an exported replay small.
import { fromBase91 } from "./base91.js";

/** The build fills this in. Importing it would bring a compression library along. */
declare const WEIGHTS_GLOBAL: string;

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

function unpack(text: string): Response {
  if (text === "") return new Response("");
  return new Response(new Blob([fromBase91(text)]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function load(): Promise<void> {
  const slots = [...document.querySelectorAll<HTMLElement>("[data-weights]")];
  const [style, code, weights] = await Promise.all([
    unpack(textOf("style")).text(),
    unpack(textOf("code")).arrayBuffer(),
    Promise.all(slots.map(async (slot) => [slot.dataset.weights, await unpack(slot.textContent).text()])),
  ]);
  const game = Uint8Array.from(atob(textOf("game-script")), (character) => character.charCodeAt(0));
  // The script's address also starts the worker, so the weights and a user's game go into the same blob.
  const parts = [`self.${WEIGHTS_GLOBAL} = ${JSON.stringify(Object.fromEntries(weights))};`, game, code];
  const src = URL.createObjectURL(new Blob(parts, { type: "text/javascript;charset=utf-8" }));
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  document.body.append(Object.assign(document.createElement("script"), { src }));
}

void load();
