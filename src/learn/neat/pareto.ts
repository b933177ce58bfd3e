// NSGA-II's ranking (Deb, Pratap, Agarwal and Meyarivan, 2002). Every objective is maximised.

/** A value for each objective. */
export type Point = readonly number[];

function dominates(a: Point, b: Point): boolean {
  return a.every((value, at) => value >= b[at]) && a.some((value, at) => value > b[at]);
}

/** The indices of the points that none dominates, then of those that only these dominate, and so on. */
export function frontsOf(points: readonly Point[]): number[][] {
  const indices = [...points.keys()];
  const beaten = points.map((point) => indices.filter((other) => dominates(point, points[other])));
  const betters = points.map(() => 0);
  for (const loser of beaten.flat()) betters[loser]++;
  const fronts: number[][] = [];
  for (let front = indices.filter((index) => betters[index] === 0); front.length > 0; ) {
    fronts.push(front);
    front = front
      .flatMap((index) => beaten[index])
      .filter((loser) => --betters[loser] === 0)
      .sort((a, b) => a - b);
  }
  return fronts;
}

/** How much room each point of a front has between its neighbours. The ends of an objective that varies have infinite. */
export function crowdingOf(front: readonly Point[]): number[] {
  const room = front.map(() => 0);
  for (const objective of front[0]?.keys() ?? []) {
    const order = [...front.keys()].sort((a, b) => front[a][objective] - front[b][objective]);
    const values = order.map((index) => front[index][objective]);
    const span = values[values.length - 1] - values[0];
    if (span === 0) continue;
    for (const [place, index] of order.entries()) {
      const isEnd = place === 0 || place === order.length - 1;
      room[index] += isEnd ? Number.POSITIVE_INFINITY : (values[place + 1] - values[place - 1]) / span;
    }
  }
  return room;
}

/** The indices from best to worst: by front, then by room, then by the first objective. Equals keep their order. */
export function rank(points: readonly Point[]): number[] {
  return frontsOf(points).flatMap((front) => {
    const room = crowdingOf(front.map((index) => points[index]));
    const compare = (a: number, b: number): number =>
      room[a] === room[b] ? points[front[b]][0] - points[front[a]][0] : room[b] - room[a];
    return [...front.keys()].sort(compare).map((place) => front[place]);
  });
}
