// Where each file lies, from the site's root. No name decides more than a few harmless letters of a path.
import type { Digest } from "./site.js";

const SLUG_LENGTH = 32;
const DIGEST_LENGTH = 16;

const shortDigest = (digest: Digest, text: string): string => digest(text, "hex").slice(0, DIGEST_LENGTH);

export const STANDINGS = "index.html";
export const ABOUT = "about.html";

export const seasonFolder = (season: number): string => `season-${season}/`;

/** The digest keeps apart the names that differ only in case, or in letters that the slug drops. */
export function entrantPath(digest: Digest, name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["entrant"];
  return `entrants/${words.join("-").slice(0, SLUG_LENGTH)}-${shortDigest(digest, name)}.html`;
}

export function replayPath(digest: Digest, season: number, taskId: string): string {
  return `${seasonFolder(season)}replays/${shortDigest(digest, taskId)}.html`;
}

/** A new player gets a new name, so that no browser pairs a new page with a player from its cache. */
export function playerPath(digest: Digest, script: string): string {
  return `player-${shortDigest(digest, script)}.js`;
}

const HEX = `[0-9a-f]{${DIGEST_LENGTH}}`;
const PAGE = `(index|about|entrants/[a-z0-9-]+-${HEX}|replays/${HEX})\\.html`;

/** Every path above, and no other. Whatever else lies in the site is the organiser's. */
export const OWN_FILE = new RegExp(`^((season-\\d+/)?${PAGE}|player-${HEX}\\.js)$`);
export const OWN_FOLDER = /^(entrants|season-\d+(\/entrants|\/replays)?)\/$/;

/** The way from the page at `from` to the one at `to`, so that the site works wherever it is put. */
export function linkFrom(from: string, to: string): string {
  return "../".repeat(from.split("/").length - 1) + to;
}
