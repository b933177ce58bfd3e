interface Script {
  readonly name: string;
  readonly code: string;
}

function blocksOf(markdown: string, language: string): string[] {
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

/** The `marchland` commands of a page's shell blocks, in order and without their comments. */
export function commandsOf(markdown: string): string[] {
  return blocksOf(markdown, "sh")
    .flatMap((block) => block.split("\n"))
    .map((line) => line.replace(/#.*/, "").trim())
    .filter((line) => /\bnpx marchland\b/.test(line));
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
