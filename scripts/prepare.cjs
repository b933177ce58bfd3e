// npm's `prepare` step, in plain JavaScript like the first step of the build.
// npx links the clone into its cache, and so runs this step too, with its output hidden. To build then would look like a
// hang, and would empty `dist` under any command that is running.
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");

const LAST_FILE_BUILT = "dist/web/index.html";

if (process.env.npm_command !== "exec" || !existsSync(LAST_FILE_BUILT)) {
  process.exitCode = spawnSync("npm run -s build", { shell: true, stdio: "inherit" }).status ?? 1;
}
