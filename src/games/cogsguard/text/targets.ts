import { distance } from "../policies/common/local-grid.js";
import { Ground } from "../policies/common/memory-map.js";
import { isSafe } from "../skills/safety.js";
import { hasBumped } from "../skills/walking.js";
import { Owner } from "../vocabulary.js";
import type { Atlas } from "./atlas.js";
import type { News } from "./news.js";
import { listed } from "./words.js";
import { type Job, newJob, type Worker } from "./worker.js";

const MOST_NAMES = 4;
/** Several agents may be sent to one cell. Once it is taken, the others stop at the edge of the crowd, up to this far. */
const CROWD_RADIUS = 4;

function hasArrived(worker: Worker, cell: number): boolean {
  const { map } = worker.team;
  if (map.at(cell) !== undefined) return hasBumped(worker, cell);
  const isAtCrowd = map.occupied.includes(worker.route.at(-1) ?? cell) && distance(cell, worker.cell) <= CROWD_RADIUS;
  return cell === worker.cell || (map.occupied.includes(cell) && isAtCrowd);
}

/** Ends the named targets of jobs, and tells the player how each ended. */
export class Targets {
  constructor(
    private readonly atlas: Atlas,
    private readonly news: News,
  ) {}

  /** Call it at every tick. */
  review(worker: Worker): void {
    const { job, team } = worker;
    if (job === undefined || job.targets.length === 0) return;
    const { map } = team;
    const where = (holds: (cell: number) => boolean): number[] => job.targets.filter(holds);
    if (job.name === "go") {
      this.fail(
        worker,
        where((cell) => map.ground[cell] === Ground.Wall),
        "it is a wall",
      );
      this.finish(
        worker,
        where((cell) => hasArrived(worker, cell)),
      );
    } else if (job.name === "mine") {
      this.finish(
        worker,
        where((cell) => map.at(cell)?.left === 0),
      );
    } else if (job.name === "scramble") {
      this.finish(
        worker,
        where((cell) => map.at(cell)?.owner !== Owner.Clips),
      );
    } else {
      this.finish(
        worker,
        where((cell) => map.at(cell)?.owner === Owner.Cogs),
      );
      const isHeld = (cell: number): boolean => map.at(cell)?.owner === Owner.Clips && !isToBeScrambled(worker, cell);
      this.fail(worker, where(isHeld), "Clips hold it, so scramble it first");
    }
  }

  fail(worker: Worker, cells: readonly number[], reason: string): void {
    this.drop(worker, cells, (command) => `gave up "${command}": ${reason}`);
  }

  /** For an agent that has to retreat. It would only set out again for its `goal`, or any as far from cover. */
  turnBack(worker: Worker, goal: number): void {
    const { job, team } = worker;
    const unsafe =
      job?.targets.filter((cell) => job.name === "go" || cell === goal || !isSafe(team, worker, cell)) ?? [];
    this.fail(worker, unsafe, "hp ran too low to go on");
  }

  endDirection(worker: Worker, job: Job): void {
    if (job.direction !== undefined)
      this.news.report(worker, `found no more unknown ground in reach to the ${job.direction}`);
    job.direction = undefined;
  }

  private finish(worker: Worker, cells: readonly number[]): void {
    this.drop(worker, cells, (command) => `finished "${command}"`);
  }

  private drop(worker: Worker, cells: readonly number[], tell: (command: string) => string): void {
    const { job, team } = worker;
    if (job === undefined || cells.length === 0) return;
    const names = cells.map((cell) => this.atlas.label(team, cell));
    this.news.report(worker, tell(`${job.name} ${listed(names, MOST_NAMES)}`));
    job.targets = job.targets.filter((cell) => !cells.includes(cell));
    if (job.name !== "go") return;
    worker.job = newJob("stop", { staysPut: team.map.at(cells[0]) === undefined });
    worker.interrupt();
  }
}

/** Whether one of the agent's party has the job of freeing a junction. */
export function isToBeScrambled({ team }: Worker, cell: number): boolean {
  return (team.members as readonly Worker[]).some(
    ({ job, intent }) => job?.name === "scramble" && (job.targets.includes(cell) || intent.target === cell),
  );
}
