import {
  type CellId,
  type Frame,
  formatId,
  formatPolygonId,
  InputError,
  landblockOf,
  NO_CELL,
  type Place,
  toCellId,
  type Vec3,
  type World,
} from "@dreamscope/core";
import {
  cellLocalReadings,
  describeOwner,
  fixed,
  fixedEntitiesNear,
  formatOwner,
  formatVector,
  type Obstacles,
  obstaclesOf,
  PROBE_REACH,
  type Probe,
  type ProbeSphere,
  probeSphere,
  probeValues,
  reaches,
  sceneToProbe,
  transformPoint,
  type WorldGeometry,
  withObstacles,
} from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import { Option } from "commander";
import { asLandblock, type GameDataFlags, gameDataOption, geometryFor, landblockToProbe } from "../game-data";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { print, printJson, printTable, printWarning } from "../output";
import { readingCommand } from "../reading-command";
import { asCount, asId, asNumber, expected, frameIn } from "../values";
import { asPoint, pointToJson } from "./world-point";

interface Flags extends ImportFlags, GameDataFlags {
  readonly landblock?: number;
  readonly cell?: CellId;
  readonly at: Vec3;
  readonly radius: number;
  readonly airborne?: boolean;
  readonly frame?: number;
  readonly json?: boolean;
}

const asRadius = (text: string): number => (asNumber(text) > 0 ? Number(text) : expected("a radius above 0"));

function toJson(probe: Probe) {
  const crossed = probe.nearest?.crossed;
  return {
    [probe.solid.kind === "terrain" ? "cell" : probe.solid.kind]: formatOwner(probe.solid),
    world: pointToJson(probe.world),
    ...probeValues(probe),
    crossedEdge: crossed
      ? { index: crossed.index, from: pointToJson(crossed.from), to: pointToJson(crossed.to) }
      : null,
    verdict: probe.verdict,
  };
}

function printProbes(probes: readonly Probe[]): void {
  const yesNo = (value: boolean) => (value ? "yes" : "no");
  printTable([
    ["", "Local centre", "Nearest", "Distance", "Gap", "Overlaps", "Inside edges"],
    ...probes.map(({ solid, local, nearest }) => [
      describeOwner(solid),
      formatVector(local, 4),
      ...(nearest
        ? [
            formatPolygonId(nearest.surface.id),
            fixed(nearest.distance, 4),
            fixed(nearest.gap, 4),
            yesNo(nearest.overlapsSphere),
            yesNo(nearest.insideEdges),
          ]
        : ["none"]),
    ]),
  ]);
  print("");
  for (const { solid, verdict } of probes) print(`${formatOwner(solid)}  ${verdict}`);
}

async function centreOf(
  recording: Recording,
  geometry: WorldGeometry,
  flags: Flags,
  frame?: Frame,
): Promise<Place> {
  const { at, cell } = flags;
  if (cell === undefined) {
    const moment = frame === undefined ? undefined : { frame };
    const landblock = flags.landblock ?? (await landblockToProbe(recording, geometry, moment));
    return { ...at, cell: landblock === undefined ? NO_CELL : toCellId(landblock * 0x10000 + 1) };
  }
  const solid = (await geometry.landblock(landblockOf(cell))).cellsById.get(cell);
  if (solid) return { ...transformPoint(solid.transform, at), cell };
  throw new InputError(`cell ${formatId(cell)} has no dump, and is not in the game's data`, {
    file: recording.manifest.title,
  });
}

async function warnIfCellLocal(geometry: WorldGeometry, centre: Place): Promise<void> {
  const scene = centre.cell === NO_CELL ? geometry.dumps : await geometry.landblock(landblockOf(centre.cell));
  const [reading, another] = cellLocalReadings(scene, centre);
  if (!reading) return;
  const example = another ? "" : `, where it is ${formatVector(reading, 4)} in the landblock`;
  printWarning(
    `the centre is far from all geometry. If it is local to a cell, as logs print it, add --cell ${another ? "CELL" : formatId(reading.cell)}${example}`,
  );
}

/** The doors and fixtures about the sphere, as they stand at the end of the frame. */
async function entitiesAbout(
  { entities }: World,
  geometry: WorldGeometry,
  { centre, radius }: ProbeSphere,
): Promise<Obstacles[]> {
  const reach = radius + PROBE_REACH;
  const found: Obstacles[] = [];
  for (const each of fixedEntitiesNear(entities.values(), centre, reach)) {
    const shape = await geometry.shapeOf(each.entity.identity ?? {});
    if (shape) found.push(obstaclesOf(each, shape.obstacle));
    else printWarning(`${formatId(each.entity.guid)} is not probed: its shape needs the game's data`);
  }
  return found.filter((each) => reaches(each, centre, reach));
}

async function probe(inputs: string[], flags: Flags): Promise<void> {
  const { recording } = await openArguments(inputs, importOptionsFrom(flags));
  const geometry = await geometryFor(recording, flags);
  const frame = flags.frame === undefined ? undefined : frameIn(recording, flags.frame);
  const centre = await centreOf(recording, geometry, flags, frame);
  const sphere = { centre, radius: flags.radius, airborne: flags.airborne };
  const world = frame === undefined ? undefined : await recording.worldAt(frame);
  const entities = world ? await entitiesAbout(world, geometry, sphere) : [];
  const scene = withObstacles(await sceneToProbe(geometry, sphere), entities);
  const probes = probeSphere(scene, sphere);
  for (const { object } of scene.unplaced) {
    printWarning(
      `object ${formatId(object)} is not placed, so it is not probed: add --place ${formatId(object)}=CELL`,
    );
  }
  if (flags.cell === undefined) await warnIfCellLocal(geometry, centre);
  if (probes.length === 0) {
    const reason = geometry.versions
      ? `the game's data has nothing to probe near ${formatVector(centre, 2)} in landblock ${formatId(landblockOf(centre.cell), 4)}`
      : "there is no geometry to probe: add cell dumps to the inputs, or --game-data";
    throw new InputError(reason, { file: recording.manifest.title });
  }
  if (!flags.json) return printProbes(probes);
  const ofKind = (kind: string) => probes.filter(({ solid }) => solid.kind === kind).map(toJson);
  const terrain = geometry.versions && ofKind("terrain");
  printJson({
    cells: ofKind("cell"),
    objects: ofKind("object"),
    terrain,
    entities: world && ofKind("entity"),
  });
}

export const probeCommand = readingCommand(
  "probe",
  "Run a sphere's walkable query against each cell and placed object, and the ground.",
  "dreamscope probe cell-dumps --at 141.7164,8.3937,92.0093 --radius 0.48",
  "dreamscope probe session.pcap --game-data ~/ac --landblock 0xA9B4 --at 84,7.1,94.48 --radius 0.48",
)
  .requiredOption("--at <x,y,z>", "the sphere's centre, landblock-local", asPoint)
  .requiredOption("--radius <metres>", "the sphere's radius; a player's is 0.48", asRadius)
  .option("--airborne", "take slopes up to 85°, as for a body that is landing, not 48.4°")
  .addOption(
    new Option("--cell <id>", "the centre is in this indoor cell's own frame, as logs print it")
      .argParser((text) => toCellId(asId(text)))
      .conflicts("landblock"),
  )
  .option("--landblock <id>", "the centre's landblock, where the game's data has to answer", asLandblock)
  .option("--frame <n>", "also probe the doors and fixtures that are solid at this frame", asCount)
  .addOption(gameDataOption())
  .option("--json", "print JSON")
  .action(probe);
