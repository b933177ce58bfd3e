import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./projects.js";

export const README = readFileSync(join(ROOT, "README.md"), "utf8");

export const LIBRARY_PAGE = readFileSync(join(ROOT, "docs/reference/library.md"), "utf8");

const TUTORIAL_FOLDER = join(ROOT, "docs/tutorials");

/** The text of each tutorial, by its file's name. */
export const TUTORIALS: Readonly<Record<string, string>> = Object.fromEntries(
  readdirSync(TUTORIAL_FOLDER).map((name) => [name, readFileSync(join(TUTORIAL_FOLDER, name), "utf8")]),
);

interface Script {
  readonly name: string;
  readonly code: string;
}

function blocksOf(markdown: string, language: string): string[] {
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

/** The commands of a page's shell blocks, in order and without their comments. */
export function commandsOf(markdown: string): string[] {
  return blocksOf(markdown, "sh")
    .flatMap((block) => block.split("\n"))
    .map((line) => line.replace(/#.*/, "").trim())
    .filter((line) => line !== "");
}

/** Each command of a page, with what the page says that it prints: the text block that comes straight after it, if one does. */
export function stepsOf(markdown: string): { command: string; shown?: string }[] {
  return [...markdown.matchAll(/^(```sh\n.*?^```)(?:\n\n```text\n(.*?)^```)?/gms)].flatMap(([, block, shown]) =>
    commandsOf(block).map((command, at, all) => ({ command, shown: at === all.length - 1 ? shown : undefined })),
  );
}

/** The command that a page gives for installing from `placeholder`, with `source` in its place. */
export function installCommandOf(markdown: string, placeholder: string, source: string): string {
  const command = markdown.match(/(?<=`)npm install [^`]+/g)?.find((found) => found.endsWith(placeholder));
  if (command === undefined) throw new Error(`No "npm install" command ends with ${placeholder}.`);
  return command.replace(placeholder, `"${source}"`);
}

/** A page's JavaScript and TypeScript blocks. One that begins with a file's name in a comment gets that name. */
export function scriptsOf(markdown: string): Script[] {
  return ["js", "ts"].flatMap((language) =>
    blocksOf(markdown, language).map((code, at) => ({
      name: code.match(/^\/\/ (\S+\.[jt]s)\b/)?.[1] ?? `example-${at + 1}.${language}`,
      code,
    })),
  );
}

/** A page's Python files. Each starts at a block that begins with its name in a comment, and takes the blocks after it. */
export function pythonFilesOf(markdown: string): Script[] {
  const parts = blocksOf(markdown, "python")
    .join("\n\n")
    .split(/^(?=# \S+\.py\b)/m);
  return parts.flatMap(
    (code) =>
      code
        .match(/^# (\S+\.py)\b/)
        ?.slice(1)
        .map((name) => ({ name, code })) ?? [],
  );
}

/** The scripts of the README and the tutorials. */
export const EXAMPLES = [README, ...Object.values(TUTORIALS)].flatMap(scriptsOf);
