import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const ROOT = new URL("../", import.meta.url);
const filesIn = (folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => `${folder}/${name}`);
const PAGES = ["README.md", ...filesIn("docs").filter((page) => page.endsWith(".md"))];
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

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
  expect(brokenLinks(read(name), new URL(name, ROOT))).toEqual([]);
});

it("links every page from the README", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

it("has every source file and script that a page names", () => {
  const text = PAGES.map(read).join("\n");
  const paths = text.match(/(?<=`)(src|web|bench|scripts|examples|python)\/[a-z\d_./-]+(?=`)/g);
  expect(paths.filter((path) => !existsSync(new URL(path, ROOT)))).toEqual([]);
  const { scripts } = JSON.parse(read("package.json"));
  expect(text.match(/(?<=npm run (-s )?)\w[\w:-]*/g).filter((name) => !(name in scripts))).toEqual([]);
});

it("has every page that the code names", () => {
  const folders = ["src", "web", "bench", "examples", "python/src", "python/examples"];
  const sources = folders.flatMap(filesIn).filter((path) => /\.(tsx?|py)$/.test(path));
  const named = sources.flatMap((path) => read(path).match(/docs\/[\w/-]+\.md/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

it("finds missing files and anchors, and passes over code and other sites", () => {
  const broken = ["gone.md", "#gone", "docs/reference/empire.md#gone", "../"];
  const sound = ["LICENSE", "#credit", "docs/reference/cogsguard.md#dense", "https://example.com/gone.md"];
  const text = `${[...broken, ...sound].map((link) => `[text](${link})`).join(" ")} \`calls[0](gone)\``;
  expect(brokenLinks(text, new URL("README.md", ROOT))).toEqual(broken);
});
