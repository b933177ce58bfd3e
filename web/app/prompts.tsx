import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { groupBy } from "../../src/core/lists.js";
import { lineupAt } from "../../src/runtime/lineups.js";
import type { StoredExchange } from "../../src/runtime/replay-exchanges.js";
import type { Board } from "./board.js";
import { IconButton } from "./icon.js";
import "./prompts.css";

interface Player {
  readonly label: string;
  readonly exchanges: readonly StoredExchange[];
  /** Each has the exchanges of one tick: a player is asked again after a refusal. */
  readonly decisions: readonly (readonly StoredExchange[])[];
}

function playersOf({ session: { timeline, env }, view }: Board): Player[] {
  const labelOf = ({ step, agents }: StoredExchange): string => {
    const first = view.agentLabel(env, agents[0]);
    const who = agents.length === 1 ? first : `${first} and ${agents.length - 1} more`;
    return `${who}: ${lineupAt(timeline.lineups, step).policies[agents[0]]}`;
  };
  return [...groupBy(timeline.exchanges, labelOf)].map(([label, exchanges]) => {
    return { label, exchanges, decisions: [...groupBy(exchanges, ({ step }) => step).values()] };
  });
}

function Part({ title, text, isFolded }: { title: string; text?: string; isFolded?: boolean }): JSX.Element | null {
  if (text === undefined) return null;
  return (
    <details open={!isFolded} data-part={title}>
      <summary class="panel-title">{title}</summary>
      <pre>{text || "(nothing)"}</pre>
    </details>
  );
}

/** What a player in text was last asked, and what it answered. The answers come first, as prompts are long. */
export function Prompts({ board }: { readonly board: Board }): JSX.Element {
  const { session, view } = board;
  const { timeline, tick } = session;
  const players = useMemo(() => playersOf(board), [board, timeline.exchanges.length]);
  const [chosen, choose] = useState<string>();
  const { label, exchanges, decisions } =
    players.find((player) => player.label === chosen) ??
    players.findLast(({ exchanges: [first] }) => first.agents.includes(session.agent) && first.step <= tick) ??
    players[0];
  const at = decisions.findLastIndex(([{ step }]) => step <= tick);
  const tries = decisions[at] ?? [];
  const step = tries[0]?.step;
  const titled = (title: string, attempt: number): string => (attempt === 0 ? title : `${title}, when asked again`);
  const button = (icon: "back" | "forward", name: string, to: number): JSX.Element => (
    <IconButton
      icon={icon}
      label={name}
      onClick={() => {
        choose(label);
        session.setPlaying(false);
        session.seek(decisions[to]?.[0].step ?? step ?? tick);
      }}
    />
  );
  return (
    <section class="prompts" aria-label="Prompts and answers">
      {players.length === 1 ? (
        <p class="muted">{label}</p>
      ) : (
        <select aria-label="Player" value={label} onChange={(event) => choose(event.currentTarget.value)}>
          {players.map((player) => (
            <option key={player.label} value={player.label}>
              {player.label}
            </option>
          ))}
        </select>
      )}
      <nav>
        {button("back", "Previous decision", at - 1)}
        <span>
          {at < 0
            ? "Not asked yet"
            : `Decision ${at + 1} of ${decisions.length} · ${view.when?.(session.env, step) ?? `Tick ${step}`}`}
        </span>
        {button("forward", "Next decision", at + 1)}
      </nav>
      {tries.flatMap(({ text, refusals }, attempt) => [
        <Part key={`answer ${attempt}`} title={titled("Answer", attempt)} text={text} />,
        <Part key={`refused ${attempt}`} title="Refused" text={refusals.join("\n") || undefined} />,
      ])}
      {tries.flatMap(({ reasoning, prompt }, attempt) => [
        <Part key={`reasoning ${attempt}`} title={titled("Reasoning", attempt)} text={reasoning} />,
        <Part key={`prompt ${attempt}`} title={titled("Prompt", attempt)} text={prompt} />,
      ])}
      <Part title="Rules" text={exchanges.findLast((each) => each.rules && each.step <= tick)?.rules} isFolded />
    </section>
  );
}
