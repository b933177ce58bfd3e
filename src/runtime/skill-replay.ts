import type { ActionLog } from "./action-log.js";
import type { Env } from "./env.js";
import type { Roster } from "./groups.js";
import type { Replay } from "./replay.js";
import { Recorder } from "./replay-recorder.js";
import { skillsOf } from "./skill-controller.js";
import { SkillEpisode } from "./skill-episode.js";
import { lastingNote } from "./skill-policy.js";

/** The replay of a log, with the skills as its notes. It resets the env. */
export function replayOfSkills(env: Env, agents: readonly number[], roster: Roster, log: ActionLog): Replay {
  env.reset(log.seed);
  const recorder = new Recorder(env, roster);
  const episode = new SkillEpisode(env, agents, log);
  for (const [skills, actions] of episode.ticks()) {
    episode.repeat(skills);
    for (const [slot, note] of episode.controller.notes().entries()) {
      recorder.notes.add(env.tick, agents[slot], lastingNote(skillsOf(env.game), note));
    }
    env.step(actions);
    recorder.record();
    episode.observe();
  }
  return recorder.replay();
}
