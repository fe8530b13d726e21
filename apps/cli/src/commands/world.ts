import { formatId, InputError, NO_CELL, type Vec3 } from "@dreamscope/core";
import type { GameData } from "@dreamscope/game-data";
import {
  createWorldGeometry,
  fixed,
  formatVector,
  type Landblock,
  metres,
  solidsOf,
} from "@dreamscope/geometry";
import { Command, Option } from "commander";
import { asLandblock, builtInWorld, type GameDataFlags, gameDataFrom, gameDataOption } from "../game-data";
import { EXIT, print, printJson, printTable, printWarning, withProgress } from "../output";
import { examples } from "../reading-command";
import { landblockReport, pointReport } from "./world-json";
import { asPoint } from "./world-point";

interface Flags extends GameDataFlags {
  readonly builtIn?: string;
  readonly landblock?: number;
  readonly at?: Vec3;
  readonly verify?: boolean;
  readonly json?: boolean;
}

const count = (number: number, thing: string): string =>
  `${number.toLocaleString("en-US")} ${thing}${number === 1 ? "" : "s"}`;

const filesReport = ({ sources, versions, region }: GameData) => ({
  region: region.name,
  files: {
    portal: { name: sources.portal.name, iteration: versions.portal },
    cell: { name: sources.cell.name, iteration: versions.cell },
  },
});

function printFiles(gameData: GameData): void {
  const { region, files } = filesReport(gameData);
  const named = Object.values(files).map(
    ({ name, iteration }) => `${name} (iteration ${iteration ?? "unknown"})`,
  );
  print(`${region}: ${named.join(" and ")}`);
}

async function verify(gameData: GameData, json = false): Promise<void> {
  const verification = await withProgress("Reading", (onProgress) => gameData.verify(onProgress));
  const { kinds, failed, problems } = verification;
  if (failed > 0) process.exitCode = EXIT.finding;
  const records = kinds.reduce((sum, kind) => sum + kind.records, 0);
  if (json) return printJson({ ...filesReport(gameData), records, ...verification });
  printFiles(gameData);
  print("");
  printTable([["Kind", "Records", "Failed"], ...kinds.map((kind) => [kind.kind, kind.records, kind.failed])]);
  print("");
  for (const problem of problems) print(problem);
  if (failed > problems.length) print(`…and ${failed - problems.length} more.`);
  print(`${count(records, "record")} read, ${failed.toLocaleString("en-US")} failed.`);
}

function printLandblock(landblock: Landblock): void {
  const { id, cells, objects, roundObstacles, terrain, isDungeon } = landblock;
  print(`\nLandblock ${formatId(id, 4)}${isDungeon ? ", a dungeon" : ""}`);
  const heights = terrain.flatMap(({ bounds }) => (bounds ? [bounds.min.z, bounds.max.z] : []));
  const wet = terrain.filter(({ wetCorners }) => wetCorners?.includes(true)).length;
  const buildings = objects.filter(({ isBuilding }) => isBuilding).length;
  const span = `z ${fixed(Math.min(...heights), 1)} to ${fixed(Math.max(...heights), 1)}`;
  printTable([
    ["Terrain", terrain.length > 0 ? `${span}, with water in ${count(wet, "cell")} of 64` : "none"],
    ["Buildings", buildings],
    [
      "Objects",
      `${objects.length - buildings} with polygons, and ${count(roundObstacles.length, "round shape")}`,
    ],
    ["Indoor cells", cells.length],
  ]);
  if (terrain.length > 0) print("Trees and rocks that the client scatters by itself are not included.");
  if (cells.length === 0) return;
  print("");
  printTable([
    ["Cell", "Polygons", "Portals to"],
    ...cells.map(({ cell, surfaces, portals }) => [
      formatId(cell),
      surfaces.length,
      portals.map(({ to }) => (to === NO_CELL ? "outdoors" : formatId(to))).join(", ") || "none",
    ]),
  ]);
}

function printPoint(landblock: Landblock, point: Vec3): void {
  const { ground, cells, mapCoordinates, teleloc } = pointReport(landblock, point);
  const describeGround = ({ z, cell, class: kind, normal, waterDepth }: NonNullable<typeof ground>): string =>
    `z ${fixed(z, 3)} in ${cell}, ${kind}, normal (${normal.map((part) => fixed(part, 4)).join(", ")})` +
    `${waterDepth > 0 ? `, water ${metres(waterDepth)} deep` : ""}; the point is ${metres(Math.abs(point.z - z))} ${point.z < z ? "below" : "above"} it`;
  print(`\nAt ${formatVector(point, 3)}${mapCoordinates ? `, ${mapCoordinates}` : ""}`);
  printTable([
    ["Ground", ground ? describeGround(ground) : "none"],
    ["In indoor cells", cells.join(", ") || "none"],
    ...(teleloc ? [["To go there", teleloc]] : []),
  ]);
}

async function showWorld(flags: Flags): Promise<void> {
  if (flags.at && flags.landblock === undefined) throw new InputError("--at needs --landblock");
  const gameData = await (flags.builtIn ? builtInWorld(flags.builtIn) : gameDataFrom(flags));
  if (!gameData) throw new InputError("name the game's folder with --game-data or DREAMSCOPE_GAME_DATA");
  if (flags.verify) return verify(gameData, flags.json);
  if (flags.landblock === undefined)
    return flags.json ? printJson(filesReport(gameData)) : printFiles(gameData);

  const landblock = await createWorldGeometry([], gameData).landblock(flags.landblock);
  const { problems } = landblock;
  if (solidsOf(landblock).length === 0) {
    const reason = `landblock ${formatId(landblock.id, 4)} ${problems.length > 0 ? `cannot be read: ${problems.join("; ")}` : "is not in the game's data"}`;
    throw new InputError(reason, { file: problems.length > 0 ? undefined : gameData.sources.cell.name });
  }
  for (const problem of problems) printWarning(`${problem}; it is left out`);
  if (flags.json) {
    const at = flags.at && pointReport(landblock, flags.at);
    return printJson({ ...filesReport(gameData), ...landblockReport(landblock), at });
  }
  printFiles(gameData);
  printLandblock(landblock);
  if (flags.at) printPoint(landblock, flags.at);
}

export const worldCommand = new Command("world")
  .description("Show what the game's data files hold for a landblock, or check that they can be read.")
  .addOption(gameDataOption())
  .option("--built-in <name>", "read a built-in world instead, such as valley")
  .option("--landblock <id>", "the landblock, as 0xA9B4 or as any cell in it", asLandblock)
  .option("--at <x,y,z>", "also give the ground and the indoor cells at this landblock-local point", asPoint)
  .addOption(
    new Option("--verify", "read every record that Dreamscope uses, and count those that fail").conflicts([
      "landblock",
      "at",
    ]),
  )
  .option("--json", "print JSON")
  .addHelpText(
    "after",
    examples(
      "dreamscope world --game-data ~/ac --landblock 0xA9B4 --at 84,7.1,94",
      "dreamscope world --game-data ~/ac --verify",
    ),
  )
  .action(showWorld);
