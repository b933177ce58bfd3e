import { InputError } from "../../src/core/errors.js";
import type { Replay } from "../../src/runtime/replay.js";
import { encodeReplay } from "../../src/runtime/replay-bytes.js";

export async function bytesOf(file: File, limit: number): Promise<Uint8Array> {
  if (file.size > limit) throw new InputError(`It is larger than the limit of ${limit} bytes.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** By its ending, unless it is a replay that was saved under such a name. */
export async function isMapFile(file: File): Promise<boolean> {
  return /\.(map|txt|ya?ml)$/i.test(file.name) && !/^\s*\{\s*"format"/.test(await file.slice(0, 100).text());
}

/** Refuses films and programs by their endings, unless they are JSON that was saved under such a name. */
export async function refuseOtherKinds(file: File): Promise<void> {
  if (/^\s*\{/.test(await file.slice(0, 100).text())) return;
  if (/\.(gif|mp4)$/i.test(file.name))
    throw new InputError(
      "It is a film, which holds pictures and no actions. A replay is saved as .json, .json.gz or .html.",
    );
  if (/\.(onnx|py|m?[jt]s)$/i.test(file.name))
    throw new InputError(
      "The page plays only a run's best.json or checkpoint.json. For another policy, run: marchland play GAME --policy FILE",
    );
}

export function pickFile(take: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => {
    if (input.files?.[0] !== undefined) take(input.files[0]);
  });
  input.click();
}

/** Takes any files that are dropped on the page, until the returned function is called. */
export function acceptDrops(take: (files: File[]) => void): () => void {
  const listening = new AbortController();
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  addEventListener("dragover", handle, listening);
  addEventListener("drop", handle, listening);
  return () => listening.abort();
}

export function downloadFile(download: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}

export function downloadReplay(replay: Replay, stem = `${replay.game}-seed-${replay.seed}`): void {
  downloadFile(`${stem}-tick-${replay.steps}.json`, encodeReplay(replay).slice());
}
