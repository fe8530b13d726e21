import { type EventType, type FrameRange, type Guid, isPlayerGuid, type MeasureName } from "@dreamscope/core";
import { type Directory, type DirectoryEntity, LANE_BITS } from "@dreamscope/recording";
import { KIND_LABELS } from "../../../ui/theme";
import { generationsOf, markersOf } from "../landmarks";
import type { Mark } from "../marks";

interface OfEntity {
  readonly entity: DirectoryEntity;
  readonly isPlayer: boolean;
}

export type Row = { readonly key: string } & (
  | { readonly kind: "marks"; readonly label: string; readonly marks: readonly Mark[] }
  | { readonly kind: "inventory" }
  | (OfEntity & { readonly kind: "entity"; readonly open: boolean })
  | (OfEntity & { readonly kind: "ticks"; readonly label: string; readonly mask: number })
  | (OfEntity & { readonly kind: "motion" })
  | (OfEntity & { readonly kind: "series"; readonly measure: MeasureName })
);

/** What a lane opens into, each if the recording has the event that it needs. */
const SERIES: readonly { measure: MeasureName; needs: EventType; of?: "remote" | "player" }[] = [
  { measure: "queue.depth", needs: "queue", of: "remote" },
  { measure: "distance", needs: "player", of: "remote" },
  { measure: "leash.offset", needs: "leash", of: "remote" },
  { measure: "drift", needs: "position", of: "player" },
  { measure: "resolve.achieved", needs: "resolve" },
  { measure: "body.z", needs: "resolve" },
];

const PLAYER_TICKS = [
  { label: "own commands", mask: LANE_BITS.command },
  { label: "server's echoes", mask: ~LANE_BITS.command },
];

const KINDS = Object.keys(KIND_LABELS);

/** The local player, then by kind, then as they appeared, which holds still while a recording grows. */
export function inLaneOrder(
  entities: readonly DirectoryEntity[],
  players: readonly Guid[],
): DirectoryEntity[] {
  const rank = ({ guid, kind }: DirectoryEntity): number =>
    players.includes(guid) ? -1 : KINDS.indexOf(kind ?? (isPlayerGuid(guid) ? "player" : "unknown"));
  return entities.toSorted((a, b) => rank(a) - rank(b));
}

export const livesIn = ({ lifetimes }: DirectoryEntity, range: FrameRange): boolean =>
  lifetimes.some(({ from, to }) => from <= range.to && (to ?? Infinity) >= range.from);

export function recordingRows({ landmarks, types }: Directory, lastFrame: number): Row[] {
  const generations = generationsOf(landmarks, lastFrame);
  const markers = markersOf(landmarks);
  // A single generation that spans the recording is not worth a row.
  const changes = generations.some(({ to }) => to !== lastFrame);
  const rows: (Row | false)[] = [
    changes && { key: "generations", kind: "marks", label: "Generations", marks: generations },
    markers.length > 0 && { key: "markers", kind: "marks", label: "Markers", marks: markers },
    Boolean(types.inventory || types.move) && { key: "inventory", kind: "inventory" },
  ];
  return rows.filter((row) => row !== false);
}

export function entityRows(
  owner: OfEntity,
  open: boolean,
  { types }: Directory,
  distance: MeasureName,
): Row[] {
  const { entity, isPlayer } = owner;
  const head: Row = { ...owner, key: `${entity.guid}`, kind: "entity", open };
  if (!open) return [head];
  const part = (name: string): OfEntity & { key: string } => ({ ...owner, key: `${entity.guid} ${name}` });
  const ticks = isPlayer && types.command ? PLAYER_TICKS : [];
  const series = SERIES.filter(({ needs, of }) => types[needs] && of !== (isPlayer ? "remote" : "player"));
  return [
    head,
    ...ticks.map((each): Row => ({ ...part(each.label), kind: "ticks", ...each })),
    ...series.map(
      ({ measure }): Row => ({
        ...part(measure),
        kind: "series",
        measure: measure === "distance" ? distance : measure,
      }),
    ),
    ...(types.motion ? [{ ...part("motion"), kind: "motion" } as const] : []),
  ];
}
