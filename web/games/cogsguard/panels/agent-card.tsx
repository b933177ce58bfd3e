import type { JSX } from "preact";
import type { Place } from "../../../../src/core/policy.js";
import { type Agent, FAILED } from "../../../../src/games/cogsguard/state/agent.js";
import { Tally } from "../../../../src/games/cogsguard/state/fields.js";
import type { World } from "../../../../src/games/cogsguard/state/world.js";
import { ACTION_NAMES, Act, Owner, VIBE_NAMES } from "../../../../src/games/cogsguard/vocabulary.js";
import { agentLabel } from "../../../agent-seating.js";
import { wordsOf } from "../../../note-words.js";
import type { Session } from "../../../session/session.js";
import { agentIcon } from "../art/icons.js";
import { COLOURS } from "../art/palette.js";
import { whyMoveFailed } from "../play/obstacles.js";
import { lastOrder } from "../scene/effects.js";
import { buildingAt, MOVES, tileAfter, tileOf, worldOf } from "../tiles.js";
import { buildingLabel, capitalised, gearName } from "../words.js";
import { Elements, elementsOf, Fact, Heading, Level } from "./parts.js";

function lastActionText(session: Session, index: number): string {
  const order = lastOrder(session, index);
  const before = worldOf(session.before);
  const hasFailed = worldOf(session.env).agents[index].lastAction === FAILED;
  if (order === Act.Noop) return "Waited";
  if (!MOVES.includes(order)) return hasFailed ? `Unknown action ${order}` : "Set its vibe";
  const way = capitalised(ACTION_NAMES[order]);
  if (hasFailed) return `${way} failed. ${whyMoveFailed(before, index, order)}`;
  const bumped = buildingAt(before, tileAfter(tileOf(before.agents[index]), order));
  return bumped === undefined ? way : `${way}, a bump: ${buildingLabel(bumped)}`;
}

export function Cover({ world, tile: [column, row] }: { world: World; tile: Place }): JSX.Element {
  const [cogs, clips] = [Owner.Cogs, Owner.Clips].map((side) => world.coverage.count(side, row, column));
  return <Fact name="Auras">{cogs + clips === 0 ? "None" : `${cogs} Cogs', ${clips} Clips'`}</Fact>;
}

/** Rows of a `facts` list. */
function Inventory({ world: { rules }, agent }: { world: World; agent: Agent }): JSX.Element {
  const limits = rules.limits[agent.gear];
  return (
    <>
      <Level name="Hp" amount={agent.hp} limit={limits.hp} colour={COLOURS.hp} />
      <Level name="Energy" amount={agent.energy} limit={limits.energy} colour={COLOURS.energy} />
      <Level name="Influence" amount={agent.influence} limit={limits.influence} colour={COLOURS.cogsLight} />
      <Level name="Hearts" amount={agent.hearts} limit={rules.heartLimit} colour={COLOURS.heart} />
      <Level name="Cargo" amount={agent.cargo} limit={limits.cargo} colour={COLOURS.gold} />
      <Fact name="Carries">
        <Elements amounts={elementsOf(agent)} />
      </Fact>
    </>
  );
}

export function AgentCard({ session, index }: { session: Session; index: number }): JSX.Element {
  const world = worldOf(session.env);
  const agent = world.agents[index];
  const note = wordsOf(session.notes.notes[index]);
  return (
    <div class="stack">
      <Heading icon={agentIcon(agent)} title={`${agentLabel(index)}, ${gearName(agent.gear)}`} tile={tileOf(agent)} />
      <dl class="facts">
        <Inventory world={world} agent={agent} />
        <Cover world={world} tile={tileOf(agent)} />
        <Fact name="Vibe">{capitalised(VIBE_NAMES[agent.vibe])}</Fact>
        <Fact name="Junctions">
          {agent.tally(Tally.Aligned)} aligned, {agent.tally(Tally.Scrambled)} scrambled
        </Fact>
        <Fact name="Played by">{session.creditsOf([index])}</Fact>
        {note !== "" && (
          <Fact name="Note">
            <div class="policy-note">{note}</div>
          </Fact>
        )}
        {session.tick > 0 && <Fact name="Last action">{lastActionText(session, index)}</Fact>}
      </dl>
    </div>
  );
}
