import { describe, expect, it } from "vitest";
import { findGame } from "../../games/registry.js";
import { expandTeam } from "../../runtime/policy-spec.js";
import type { Plan } from "../plan.js";
import { planNamedSuite } from "./request.js";

function plan(game: string, name: string, spec: string): Plan {
  const request = { game: findGame(game), name, beside: [], policies: [spec] };
  return planNamedSuite(request, (_, team, size) => expandTeam(team, size));
}

describe("a mixed team in a suite", () => {
  it.each([
    ["cogsguard", "all", "smart*5+noop*5", "1-agent of all-v1, where it would play 1 agent. Give a single policy."],
    ["cogsguard", "strangers", "smart*5+noop*5", "where it would play 5 agents. Give each member a place"],
    ["cogsguard", "strangers", "smart*3+noop*2", "and the last member no count"],
    ["empire", "marshal", "hard+easy", "marshal-small of marshal-v1, where it would play 1 agent."],
  ])("is refused where it does not fit: %s %s %s", (game, name, spec, message) => {
    expect(() => plan(game, name, spec)).toThrow(message);
  });

  it.each([
    ["standard", "smart*5+noop*5", 100],
    ["strangers", "smart*3+noop", 60],
  ])("plays where every member has a place: %s %s", (name, spec, episodes) => {
    expect(plan("cogsguard", name, spec).tasks).toHaveLength(episodes);
  });
});
