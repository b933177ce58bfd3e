// A language model in a live seat: `marchland play GAME --policy llm?model=NAME`.
import { expect, it } from "vitest";
import { fails, says } from "../src/node/llm/testing/stand-in.js";
import { KEY, useServer } from "../src/node/llm/testing/with-server.js";
import { scratch } from "../src/node/testing/scratch.js";
import { describeInBrowser } from "./testing/browser.js";
import { commandsIn } from "./testing/commands.js";
import { finalHash, shows } from "./testing/game-page.js";

const { json, serving } = commandsIn(scratch().folder);

describeInBrowser("a language model", (open) => {
  it("says why it stopped, plays once its server is mended, and leaves its answers to `run`", async () => {
    const model = await useServer((_, at) => (at === 0 ? fails(401, `Wrong key ${KEY}`) : says("claim")));
    const spec = "llm?model=org/name:1.5&tools=off";
    const options = `empire --set maxSteps=40 --policy ${spec}`;
    const page = await open(
      `${await serving(`play ${options}`)}&seed=2&players=${encodeURIComponent(spec)},medium&start=1`,
    );
    await shows(page, 'answered 401 ("Wrong key [key]")');
    await page.reload();
    const hash = await finalHash(page, 40);
    expect(await page.content()).not.toContain(KEY);
    await model.close();
    expect(json(`run ${options} --seed 2`)).toMatchObject({ hash, usage: [{ spent: { calls: 0 } }] });
  });
});
