import { formatId, formatPolygonId, InputError, NO_CELL, type Vec3, vec } from "@dreamscope/core";
import {
  buildScene,
  describeOwner,
  fixed,
  formatVector,
  type Probe,
  probeSphere,
  probeValues,
} from "@dreamscope/geometry";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { print, printJson, printTable, printWarning } from "../output";
import { readingCommand } from "../reading-command";
import { asNumber, asNumbers, expected } from "../values";

interface Flags extends ImportFlags {
  readonly at: Vec3;
  readonly radius: number;
  readonly airborne?: boolean;
  readonly json?: boolean;
}

/** Takes a vector as a log prints it, brackets and all. */
function asPoint(text: string): Vec3 {
  const [x, y, z, extra] = asNumbers(text.replace(/^\((.*)\)$/, "$1").replaceAll("−", "-"));
  return x !== undefined && y !== undefined && z !== undefined && extra === undefined
    ? vec(x, y, z)
    : expected("X,Y,Z, with decimal points");
}

const asRadius = (text: string): number => (asNumber(text) > 0 ? Number(text) : expected("a radius above 0"));
const parts = ({ x, y, z }: Vec3): number[] => [x, y, z];

function toJson(probe: Probe) {
  const crossed = probe.nearest?.crossed;
  return {
    [probe.solid.kind]: formatId(probe.solid.id),
    world: parts(probe.world),
    ...probeValues(probe),
    crossedEdge: crossed ? { index: crossed.index, from: parts(crossed.from), to: parts(crossed.to) } : null,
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
  for (const { solid, verdict } of probes) print(`${formatId(solid.id)}  ${verdict}`);
}

export const probeCommand = readingCommand(
  "probe",
  "Run a sphere's walkable query against each cell and placed object.",
  "dreamscope probe cell-dumps --at 141.7164,8.3937,92.0093 --radius 0.48",
)
  .requiredOption("--at <x,y,z>", "the sphere's centre, landblock-local", asPoint)
  .requiredOption("--radius <metres>", "the sphere's radius; a player's is 0.48", asRadius)
  .option("--airborne", "take slopes up to 85°, as for a body that is landing, not 48.4°")
  .option("--json", "print JSON")
  .action(async (inputs: string[], flags: Flags) => {
    const { recording } = await openArguments(inputs, importOptionsFrom(flags));
    const scene = buildScene(await recording.geometry());
    const sphere = {
      centre: { cell: NO_CELL, ...flags.at },
      radius: flags.radius,
      airborne: flags.airborne,
    };
    const probes = probeSphere(scene, sphere);
    for (const { object } of scene.unplaced) {
      printWarning(
        `object ${formatId(object)} is not placed, so it is not probed: add --place ${formatId(object)}=CELL`,
      );
    }
    if (probes.length === 0)
      throw new InputError("there is no geometry to probe: add cell dumps to the inputs", {
        file: recording.manifest.title,
      });
    if (!flags.json) return printProbes(probes);
    const ofKind = (kind: string) => probes.filter(({ solid }) => solid.kind === kind).map(toJson);
    printJson({ cells: ofKind("cell"), objects: ofKind("object") });
  });
