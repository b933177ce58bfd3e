// What a seat can buy, at what price, and what it lacks for each.
import { settlementName } from "../events/words.js";
import { Reason } from "../rules/reasons.js";
import { researchPrice } from "../rules/research.js";
import { isOpen } from "../rules/techs.js";
import { kindOf } from "../skills/aimer.js";
import { availabilityOf } from "../skills/availability.js";
import { TILE_KINDS } from "../skills/catalogue.js";
import { buildAction, type Command, priceOf, type Realm } from "../skills/command.js";
import { NONE } from "../state/fields.js";
import { Act, BUILDING_NAMES, UNIT_NAMES, UnitKind } from "../vocabulary.js";
import { type Buyer, commandOf, SITE_NAMES } from "./buyer.js";
import { settlementsOf } from "./targets.js";
import { priceText, TECH_WORDS, tileText } from "./words.js";

/** What no saving and no other purchase brings nearer is left out. */
const OUT_OF_REACH = [
  Reason.AtLimit,
  Reason.TooManySettlements,
  Reason.NoSite,
  Reason.AlreadyBuilt,
  Reason.LastStage,
  Reason.Upgrading,
  Reason.NeedsStage,
];

function offer(realm: Realm, label: string, command: Command, remark = ""): string[] {
  const { reason, why } = availabilityOf(realm, command);
  if (OUT_OF_REACH.includes(reason)) return [];
  const sentences = [`${priceText(priceOf(realm, command))}.`, reason === Reason.None ? "" : why, remark];
  return [`- ${label}: ${sentences.filter(Boolean).join(" ")}`];
}

function claims(realm: Realm, buyer: Buyer): string[] {
  const { world, seat } = realm;
  const border = [...seat.frontier.tiles.subarray(0, seat.frontier.size)];
  if (border.length === 0) return [];
  const kinds = TILE_KINDS.filter((_, kind) => border.some((tile) => kindOf(world, tile) === kind));
  const nearest = kinds.map((kind) => `${kind} ${tileText(world, buyer.aimed(`claim_${kind}`).aim.tile)}`);
  return offer(realm, "claim", commandOf(Act.ExpandTerritory), `Nearest: ${nearest.join("; ")}.`);
}

function settlers(realm: Realm, buyer: Buyer): string[] {
  const sites = SITE_NAMES.flatMap((kind) => {
    const { tile } = buyer.aimed(`settle_${kind}`).aim;
    return tile === NONE ? [] : `${kind} ${tileText(realm.world, tile)}`;
  });
  return offer(realm, "settle", commandOf(Act.SpawnSettler), sites.length > 0 ? `Sites: ${sites.join("; ")}.` : "");
}

function buildings(realm: Realm, buyer: Buyer): string[] {
  return BUILDING_NAMES.flatMap((name, choice) => {
    const site = buyer.siteFor(choice);
    if (site === undefined) return [];
    const command = commandOf(buildAction(choice), { choice, settlement: site.id });
    return offer(realm, `build ${name} ${settlementName(realm.world, site.tile)}`, command);
  });
}

function upgrades(realm: Realm, buyer: Buyer): string[] {
  return settlementsOf(realm.seat).flatMap(({ id, tile }) => {
    if (buyer.purchases.holds(Act.UpgradeSettlement, NONE, id)) return [];
    const label = `upgrade ${settlementName(realm.world, tile)}`;
    return offer(realm, label, commandOf(Act.UpgradeSettlement, { settlement: id }));
  });
}

function techs({ world, seat }: Realm, buyer: Buyer): string[] {
  const open = world.rules.techsByPrice.filter(
    (tech) =>
      isOpen(tech, seat.techs) && tech !== seat.researching && !buyer.purchases.holds(Act.ResearchNextTech, tech),
  );
  if (open.length === 0) return [];
  const prices = open.map((tech) => `${TECH_WORDS[tech]} ${researchPrice(world, seat, tech)}`);
  const remark = seat.rates.science === 0 ? " Needs science to finish." : "";
  return [`- research, in gold: ${prices.join(", ")}.${remark}`];
}

export function offerLines(realm: Realm, buyer: Buyer): string[] {
  const { collectAmount } = realm.world.config.economy;
  const units: number[] = [UnitKind.Worker, UnitKind.Warrior, UnitKind.Archer];
  return [
    "Prices:",
    ...claims(realm, buyer),
    ...settlers(realm, buyer),
    ...units.flatMap((kind) => offer(realm, `train ${UNIT_NAMES[kind]}`, buyer.recruit(kind))),
    ...buildings(realm, buyer),
    ...upgrades(realm, buyer),
    ...techs(realm, buyer),
    ...offer(realm, "trade", commandOf(Act.CollectResources), `Brings ${collectAmount}.`),
  ];
}
