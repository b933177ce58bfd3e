// A small Empire policy: it takes the first allowed action of a list, and aims one of them.
//   marchland run empire --set difficulty=easy --policy examples/policies/builder.js

const WISHES = [
  "upgrade_settlement",
  "research_next_tech",
  "build_granary",
  "spawn_worker",
  "spawn_settler",
  "build_barracks",
  "build_civic",
  "expand_territory",
  "collect_resources",
];

export default function create({ shape }) {
  const ids = WISHES.map((name) => shape.actions.indexOf(name));
  const collect = shape.actions.indexOf("collect_resources");

  function choose(mask) {
    const action = ids.find((id) => mask[id] === 1) ?? 0;
    return action === collect ? { action, resource: "gold" } : action;
  }

  return { act: (_observations, masks) => masks.map(choose) };
}
