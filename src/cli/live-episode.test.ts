import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratch } from "../node/testing/scratch.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const files = scratch();
const options = { cwd: files.folder, encoding: "utf8", env: { ...process.env, TERM: "xterm" } } as const;

it.each(["actions", "skills"])(
  "gives a watched file's episode by %s the result and the replay of an unwatched one",
  (control) => {
    files.write(
      "walker.mjs",
      `export const control = "${control}";
    export default ({ random, agents }) => ({
      act: async () => agents.map(() => random.below(5)),
      notes: () => agents.map(() => (random.chance(0.5) ? { path: [[1, 2], [3, 1]] } : undefined)),
    });`,
    );
    const [watched, unwatched] = ["--watch --replay watched.json", "--replay unwatched.json"].map((more) => {
      const words =
        `run cogsguard --seed 3 --set maxSteps=30 --policy walker.mjs*4+marshal --json --force ${more}`.split(" ");
      const { stdout } = spawnSync(process.execPath, [MAIN, ...words], options);
      return [JSON.parse(stdout), readFileSync(files.path(words.at(-1) as string), "utf8")];
    });
    expect(watched).toEqual(unwatched);
  },
);

it.runIf(process.platform === "linux")("draws while the policy thinks, and holds its prints back", () => {
  files.write("stuck.mjs", `export default () => ({ act() { console.log("\\x1b[5mHello."); for (;;); } });`);
  // Node cannot open a terminal by itself. This presses Ctrl-C once the print is drawn.
  const script = `import contextlib, os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
shown = b""
while b"| Hello." not in shown: shown += os.read(terminal, 4096)
os.write(terminal, b"\\x03")
with contextlib.suppress(OSError):
    while more := os.read(terminal, 4096): shown += more
sys.stdout.buffer.write(shown)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;
  const words = "run empire --watch --timeout 100 --policy stuck.mjs".split(" ");
  const { status, stdout } = spawnSync("python3", ["-c", script, process.execPath, MAIN, ...words], options);
  const [during, after] = stdout.split("\u001b[?1049l");
  expect([status, during.includes("[5mHello."), after.includes("[5mHello.")]).toEqual([130, false, true]);
});
