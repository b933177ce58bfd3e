import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const ROOT = new URL("../", import.meta.url);
const PAGES = ["README.md", ...readdirSync(new URL("docs", ROOT)).map((name) => `docs/${name}`)].filter((page) =>
  page.endsWith(".md"),
);

const withoutCodeBlocks = (markdown) => markdown.replace(/^ *```.*?^ *```/gms, "");

/** As GitHub makes them: lower case without punctuation, and a number after a repeat. */
function anchorsOf(markdown) {
  const slugs = [...withoutCodeBlocks(markdown).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .trim()
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, at) => {
    const repeats = slugs.slice(0, at).filter((earlier) => earlier === slug).length;
    return repeats === 0 ? slug : `${slug}-${repeats}`;
  });
}

/** The relative links and pictures of a text that lead nowhere from a page. */
function brokenLinks(markdown, page) {
  const prose = withoutCodeBlocks(markdown).replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\(([^\s)]+)|^\[[^\]]+\]: +(\S+)/gm)].map(([, inline, named]) => inline ?? named);
  return links.filter((link) => {
    const target = new URL(link, page);
    if (target.protocol !== "file:") return false;
    if (link.startsWith("/") || !target.href.startsWith(ROOT.href) || !existsSync(target)) return true;
    const anchor = decodeURIComponent(target.hash.slice(1));
    return anchor !== "" && !anchorsOf(readFileSync(target, "utf8")).includes(anchor);
  });
}

it.each(PAGES)("every link in %s leads somewhere", (name) => {
  const page = new URL(name, ROOT);
  expect(brokenLinks(readFileSync(page, "utf8"), page)).toEqual([]);
});

it("finds missing files and anchors, and passes over code and other sites", () => {
  const broken = ["gone.md", "#gone", "docs/empire.md#gone", "../"];
  const sound = ["LICENSE", "#credit", "docs/cogsguard.md#dense", "https://example.com/gone.md"];
  const text = `${[...broken, ...sound].map((link) => `[text](${link})`).join(" ")} \`calls[0](gone)\``;
  expect(brokenLinks(text, new URL("README.md", ROOT))).toEqual(broken);
});
