import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Our licence, and those of the packages that a bundle's modules come from. */
export function licencesOf(modules: readonly string[]): string {
  const folders = modules.flatMap((path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder.replace(/^.*node_modules./, "")}\n\n${readFileSync(join(folder, name), "utf8")}`),
  );
  return [`marchland\n\n${readFileSync("LICENSE", "utf8")}`, ...notices].join("\n\n");
}
