import { describe, expect, it } from "vitest";
import { Random, Stream } from "../../../core/random.js";
import { resolveConfig } from "../config/resolve.js";
import { scene } from "../testing/scene.js";
import { commands } from "./commands.js";
import { rules } from "./rules.js";
import { Leader } from "./testing/leader.js";

const rulesOf = (config, agents = [0]) => rules(resolveConfig(config), agents);
const nested = (key, value) => key.split(".").reduceRight((inner, part) => ({ [part]: inner }), value);

describe("the rules", () => {
  const random = new Random().seed(1, Stream.Policy);

  it.each([
    ["maxSteps", "over # ticks"],
    ["agent.moveEnergy", "a tick and # energy"],
    ["limits.heart", "at most # hearts"],
    ["aura.radius", "within # cells. Each"],
    ["aura.cogs.hp", "gives an agent +# hp"],
    ["junction.alignHearts", "spends # hearts to make a neutral"],
    ["junction.alignInfluence", "with # influence"],
    ["junction.scrambleHearts", "A scrambler spends # hearts"],
    ["stock.heart", "first # hearts"],
    ["heartPrice.carbon", "a heart costs 1 oxygen, # carbon"],
    ["gear.miner.price.oxygen", "miner: costs # oxygen"],
    ["extractors.minerFactor", "# times"],
    ["extractors.carbon.uses", "carbon: # uses"],
    ["extractors.germanium.cooldown", "of 2, # ticks apart"],
    ["clips.reach", "within # cells of theirs"],
    ["clips.seedTick", "At tick # "],
    ["clips.strikeEvery", "every # ticks, they strike"],
    ["clips.spreadStart", "From tick #, every 100 ticks, they take"],
  ])("follow %s", (key, phrase) => {
    const value = random.between(101, 199);
    expect(rulesOf(nested(key, value))).toContain(phrase.replace("#", String(value)));
  });

  it("follow the classic preset", () => {
    const classic = rulesOf({ rules: "classic" });
    expect(classic).toContain("holds 40 cargo");
    expect(classic).toContain("An extractor holds 100");
    expect(classic).not.toContain("only outside our auras");
    expect(commands(resolveConfig({ rules: "classic" })).map(({ name }) => name)).not.toContain("assist");
  });

  it("tell of no strikes when Clips are off", () => {
    expect(rulesOf({ clips: "off" })).not.toContain("strike");
  });

  it("say who leads whom", () => {
    expect(rulesOf({ agents: 6 }, [1, 2, 5])).toMatch(
      /team of 6 agents.* you lead agents 1-2,5\. Others play the other 3/,
    );
    expect(rulesOf({ agents: 1 })).not.toContain("Others");
  });

  it("agree with the prices in a prompt", () => {
    const { prompt } = new Leader(
      scene("&@", { heartPrice: { carbon: 4 }, gear: { scout: { price: { oxygen: 11 } } } }),
    );
    expect(prompt).toContain("heart 1/4/1/1 (2)");
    expect(prompt).toContain("scout 11/1/1/3 (0)");
  });
});
