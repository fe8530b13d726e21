import type { Filter } from "@dreamscope/analysis";
import {
  type Entity,
  formatId,
  type Guid,
  kindOf,
  MEASURES,
  playerGuidOf,
  type World,
} from "@dreamscope/core";
import type { DirectoryEntity } from "@dreamscope/recording";
import { KIND_LABELS } from "../../ui/theme";

type Kind = keyof typeof KIND_LABELS;

export interface GroupRow {
  readonly kind: Kind;
  readonly count: number;
  readonly open: boolean;
}

export type EntityRow = Guid | GroupRow;

export const isGroup = (row: EntityRow | undefined): row is GroupRow => typeof row === "object";

function isSameRow(a: EntityRow, b: EntityRow | undefined): boolean {
  return isGroup(a) && isGroup(b) ? a.kind === b.kind && a.count === b.count && a.open === b.open : a === b;
}

export const areSameRows = (a: readonly EntityRow[], b: readonly EntityRow[]): boolean =>
  a.length === b.length && a.every((row, index) => isSameRow(row, b[index]));

export const SORT_ORDERS = ["name", "distance", "packet"] as const;
export type SortOrder = (typeof SORT_ORDERS)[number];

/** These seldom move, and a town has hundreds. */
const USUALLY_CLOSED: ReadonlySet<Kind> = new Set(["item", "static"]);

const FEWEST_DIGITS = 4;

/** The end of each GUID: four digits, or as many more as tell it from the others of its name. */
export function shortGuids(entities: readonly Pick<DirectoryEntity, "guid" | "name">[]): Map<Guid, string> {
  const namesakes = new Map<string | undefined, Guid[]>();
  for (const { guid, name } of entities) {
    if (!namesakes.get(name)?.push(guid)) namesakes.set(name, [guid]);
  }
  const ends = new Map<Guid, string>();
  for (const guids of namesakes.values()) {
    const ids = guids.map((guid) => formatId(guid));
    let digits = FEWEST_DIGITS;
    while (digits < 8 && new Set(ids.map((id) => id.slice(-digits))).size < ids.length) digits++;
    for (const guid of guids) ends.set(guid, formatId(guid).slice(-digits));
  }
  return ends;
}

/** OpenAC's log has no place for the player, and gives the distance at each packet instead. */
export function distanceOf(entity: Entity, world: World): { metres?: number; atPacket: boolean } {
  const now = MEASURES.distance.read(entity, world);
  return { metres: now ?? entity.route?.playerDistance, atPacket: now === undefined };
}

/** A refused packet counts. A place that a log says the client holds is no packet. */
export function lastPacketFrame({ accepted, refused, route, resolve }: Entity): number | undefined {
  const packet = accepted?.cause === "held" ? undefined : accepted;
  const frame = Math.max(packet?.frame ?? -1, refused?.frame ?? -1, route?.frame ?? -1, resolve?.frame ?? -1);
  return frame < 0 ? undefined : frame;
}

/** The nearest or the newest comes first, and an unknown last. Ties keep the order of the names. */
function sorted(entities: Entity[], world: World, order: SortOrder): Entity[] {
  if (order === "name") return entities;
  const rank = (entity: Entity): number => {
    const value =
      order === "distance" ? distanceOf(entity, world).metres : -(lastPacketFrame(entity) ?? Number.NaN);
    return value === undefined || Number.isNaN(value) ? Number.MAX_VALUE : value;
  };
  return entities
    .map((entity) => ({ entity, rank: rank(entity) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entity }) => entity);
}

interface RowInputs {
  /** The entities as `entity$` has left them. It decides who is listed. */
  readonly registered: World["entities"];
  /** The moment's world, for all that is no delta. */
  readonly world: World;
  readonly guidsByName: readonly Guid[];
  readonly order: SortOrder;
  /** The kinds that the user took out of their usual state, open or closed. */
  readonly toggled: ReadonlySet<string>;
  readonly filter?: Filter;
}

function listedEntity({ registered, world }: RowInputs, guid: Guid): Entity | undefined {
  const entity = world.entities.get(guid);
  const delta = registered.get(guid)?.delta;
  // A source with no delta stream, such as a probe log, has entities all the same.
  if (!delta) return entity?.delta ? undefined : entity;
  const held = entity?.delta;
  if (held === delta) return entity;
  const isSame = held?.frame === delta.frame && held.sequence === delta.sequence && held.edge === delta.edge;
  return isSame ? entity : { ...entity, guid, delta };
}

/** The entities under a heading for each kind. By name, the local player comes first. */
export function entityRows(inputs: RowInputs): EntityRow[] {
  const { world, guidsByName, order, toggled, filter } = inputs;
  const player = playerGuidOf(world);
  const groups = new Map(Object.keys(KIND_LABELS).map((kind) => [kind as Kind, [] as Entity[]]));
  for (const guid of guidsByName) {
    const entity = listedEntity(inputs, guid);
    if (!entity || (filter && !filter.matchesEntity(entity, world))) continue;
    const group = groups.get(kindOf(entity) ?? "unknown");
    if (guid === player) group?.unshift(entity);
    else group?.push(entity);
  }
  let rows: EntityRow[] = [];
  for (const [kind, entities] of groups) {
    if (entities.length === 0) continue;
    const open = (filter !== undefined || !USUALLY_CLOSED.has(kind)) !== toggled.has(kind);
    rows = rows.concat(
      { kind, count: entities.length, open },
      open ? sorted(entities, world, order).map(({ guid }) => guid) : [],
    );
  }
  return rows;
}
