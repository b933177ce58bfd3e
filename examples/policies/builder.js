// A small Empire policy: it takes the first allowed action of a list, saves up for settlers, and aims its trades.
//   marchland run empire --set difficulty=easy --policy examples/policies/builder.js

const WISHES = [
  "expand_territory",
  "spawn_soldier",
  "spawn_worker",
  "build_barracks",
  "move_units_aggressive",
  "build_granary",
  "build_civic",
  "spawn_settler",
  "collect_resources",
];

export default function create({ shape }) {
  const ids = WISHES.map((name) => shape.actions.indexOf(name));
  const [expand, collect] = ["expand_territory", "collect_resources"].map((name) => shape.actions.indexOf(name));
  // `marchland describe empire` shows what each part of an observation holds, and its scale.
  const at = Object.fromEntries(shape.observation.parts.map(({ name, offset }) => [name, offset]));

  function choose(view, mask) {
    const [tiles, food, settlements] = [view[at.tiles] * 100, view[at.stocks] * 1000, view[at.realm] * 4];
    // Claims would take all the production that settlers need, and trades all the food that growth needs.
    const mustWait = (id) => (id === expand && tiles >= 10 && settlements < 4) || (id === collect && food < 1000);
    const action = ids.find((id) => mask[id] === 1 && !mustWait(id)) ?? 0;
    return action === collect ? { action, resource: "gold" } : action;
  }

  return { act: (views, masks) => views.map((view, agent) => choose(view, masks[agent])) };
}
