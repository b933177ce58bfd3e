import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { findView } from "../games/registry.js";
import { isSameSpec } from "../served.js";
import { changedAgents, repeatableAfter } from "../session/branching.js";
import { PERSON } from "../session/protocol.js";
import type { Session } from "../session/session.js";
import { timeText } from "../session/time-words.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icon.js";
import { Players } from "./players.js";
import { memberOf, servedTeams } from "./served-seating.js";
import type { Shell } from "./shell.js";
import { lapseText, laterHandovers, missingPolicies, replacements, splitTeams } from "./take-over-words.js";
import { useBranch } from "./use-branch.js";
import "./take-over.css";

/** With more sides than this, only the one that is shown has a button for playing it oneself. */
const FEW_SIDES = 4;

interface TakeOverProps {
  readonly shell: Shell;
  readonly session: Session;
  readonly onClose: () => void;
}

/** Gives a team the seats of the side that is shown: those that no person has, or else all of them. */
function withTeam({ sides, side }: Session, lineup: readonly string[], team: readonly string[]): readonly string[] {
  const seats = sides[side]?.agents ?? [];
  const free = seats.filter((agent) => lineup[agent] !== PERSON);
  const taken = free.length > 0 ? free : seats;
  return lineup.map((player, agent) => (taken.includes(agent) ? memberOf(team, agent) : player));
}

/** A file that has just been opened is offered the seats, unless it has some already. */
function withFile(session: Session, lineup: readonly string[], file: string): readonly string[] {
  return lineup.some((player) => isSameSpec(player.split("?")[0], file)) ? lineup : withTeam(session, lineup, [file]);
}

/** The server's policy is offered the seats, where none of its own has one. */
function firstLineup(session: Session): readonly string[] {
  const { players, people, setup, timeline } = session;
  const teams = servedTeams(setup.game);
  const seated = timeline.lineups.flatMap(({ policies }) => policies);
  const isSeated = teams.flat().some((name) => seated.some((player) => isSameSpec(player, name)));
  return teams.length === 0 || isSeated || people.length > 0 ? players : withTeam(session, players, teams[0]);
}

function Form({ shell, session, onClose }: TakeOverProps): JSX.Element {
  const { env, tick, sides, timeline } = session;
  const { offeredPolicy } = shell;
  const view = findView(env.game.name);
  const [lineup, setLineup] = useState(() => (offeredPolicy === undefined ? firstLineup(session) : session.players));
  const [repeatsLater, setRepeatsLater] = useState(true);
  const [fileProblem, setFileProblem] = useState<string>();
  const attempt = useBranch(shell, session, onClose);
  const { state, branch } = attempt;

  const reconsider = (): void => {
    attempt.cancel();
    setFileProblem(undefined);
  };
  const choose = (chosen: readonly string[]): void => {
    reconsider();
    setLineup(chosen);
  };
  useLayoutEffect(() => {
    if (offeredPolicy !== undefined) choose(withFile(session, lineup, offeredPolicy));
  }, [offeredPolicy]);
  // The page's own message would be behind the dialog.
  useLayoutEffect(() => {
    if (shell.problem === undefined) return;
    setFileProblem(shell.problem);
    shell.tell(undefined);
  }, [shell.problem]);

  const changed = useMemo(() => changedAgents(env, session.players, lineup), [lineup]);
  const missing = useMemo(() => missingPolicies(session, changed, shell.trained.byName), [changed, offeredPolicy]);
  const effects = [
    ...replacements(session, changed, lineup),
    ...(missing.length === 0 ? splitTeams(session, changed) : []),
  ];
  const later = repeatableAfter(timeline.lineups, tick);
  const handovers = laterHandovers(session, changed, later);
  const start = (chosen: readonly string[]): void => {
    choose(chosen);
    attempt.start(chosen, repeatsLater ? later : []);
  };
  const labels = lineup.map((_, agent) => view.agentLabel(env, agent));
  const ownSeats = sides.length > FEW_SIDES ? [session.agent] : sides.map(({ agents }) => agents[0]);
  const problem = fileProblem ?? (attempt.problem && `The game cannot be taken over. ${attempt.problem}`);
  const warnings = state === "doubtful" ? (branch?.lapses.map((lapse) => lapseText(session, lapse)) ?? []) : missing;
  const foot = useRef<HTMLDivElement>(null);
  // On a small screen, the answer to a press would be out of sight.
  useLayoutEffect(() => {
    if (problem !== undefined || state === "doubtful") foot.current?.scrollIntoView({ block: "nearest" });
  }, [problem, state]);
  return (
    <Dialog
      title={state === "preparing" ? "Taking over…" : `Take over from ${timeText(view, env, tick)}`}
      onClose={onClose}
    >
      <p class="muted">Choose who plays on from here. The original is kept, and a chart compares the two.</p>
      <Players shell={shell} game={env.game} labels={labels} players={lineup} onChange={choose} />
      {effects.length > 0 && <p class="muted">{effects.join(" ")}</p>}
      {handovers.length > 0 && (
        <label class="take-over-later">
          <input
            type="checkbox"
            checked={repeatsLater}
            onChange={(event) => {
              reconsider();
              setRepeatsLater(event.currentTarget.checked);
            }}
          />
          As in the original, {handovers.join(", and ")}.
        </label>
      )}
      <div ref={foot} class="stack take-over-foot">
        {(problem === undefined ? warnings : [problem]).map((text) => (
          <p key={text} class="take-over-warning" data-error={problem !== undefined} role="alert">
            {text}
          </p>
        ))}
        <div class="row">
          <button
            type="button"
            class="button primary"
            aria-disabled={state === "preparing"}
            onClick={() => (state === "doubtful" ? attempt.show() : state === "idle" && start(lineup))}
          >
            <Icon name="branch" />
            {state === "doubtful" ? "Play on anyway" : "Play on from here"}
          </button>
          {state === "idle" &&
            !lineup.includes(PERSON) &&
            ownSeats.map((agent) => (
              <button key={agent} type="button" class="button" onClick={() => start(lineup.with(agent, PERSON))}>
                Play {labels[agent]} myself
              </button>
            ))}
          {state === "preparing" && (
            <output class="muted">
              Catching up
              {branch?.thinking === undefined ? "…" : `, ${Math.floor((100 * branch.thinking) / Math.max(1, tick))}%`}
            </output>
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function TakeOver(props: TakeOverProps): JSX.Element {
  const { env } = props.session;
  if (env.terminated || env.agentCount === 0) {
    return (
      <Dialog title="Take over" onClose={props.onClose}>
        <p>{env.terminated ? "The game is over here. Seek back, and then take over." : "It has no agents."}</p>
      </Dialog>
    );
  }
  return <Form {...props} />;
}
