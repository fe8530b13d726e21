import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  type Frame,
  formatId,
  type Guid,
  InputError,
  isValidCell,
  landblockOf,
  playerOf,
  shownPlaceOf,
} from "@dreamscope/core";
import { type GameData, openGameData } from "@dreamscope/game-data";
import { createWorldGeometry, type WorldGeometry } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import { InvalidArgumentError, Option } from "commander";
import { fileSource, onFile } from "./files";
import { printWarning } from "./output";
import { asId } from "./values";

export interface GameDataFlags {
  readonly gameData?: string;
}

export const gameDataOption = (): Option =>
  new Option("--game-data <dir>", "the folder with client_portal.dat and client_cell_1.dat").env(
    "DREAMSCOPE_GAME_DATA",
  );

/** Takes `0xA9B4`, or any cell in it. */
export function asLandblock(text: string): number {
  const digits = text.replace(/^0x/i, "").length;
  const landblock = digits > 4 ? asId(text) >>> 16 : asId(text);
  if (landblock >>> 8 < 0xff && (landblock & 0xff) < 0xff && (digits <= 4 || digits >= 7)) return landblock;
  throw new InvalidArgumentError("Expected a landblock from 0x0000 to 0xFEFE, such as 0xA9B4.");
}

async function openFolder(path: string): Promise<GameData> {
  // One of the two files stands for its folder.
  const folder = (await onFile(path, () => stat(path))).isDirectory() ? path : dirname(path);
  const files = [];
  for (const name of (await onFile(folder, () => readdir(folder))).sort()) {
    const file = join(folder, name);
    if ((await stat(file).catch(() => undefined))?.isFile()) files.push(fileSource(file));
  }
  return openGameData(files, folder);
}

const opened = new WeakMap<GameDataFlags, Promise<GameData>>();

/** Undefined when no folder is named. A command opens the files once, however many recordings it reads. */
export function gameDataFrom(flags: GameDataFlags): Promise<GameData> | undefined {
  if (!flags.gameData) return undefined;
  const gameData = opened.get(flags) ?? openFolder(flags.gameData);
  opened.set(flags, gameData);
  return gameData;
}

export async function builtInWorld(name: string): Promise<GameData> {
  const { openBuiltInWorld } = await import("@dreamscope/fixtures");
  return openBuiltInWorld(name);
}

function warningOfBadRecords(gameData: GameData): GameData {
  const printed = new Set<string>();
  return {
    ...gameData,
    async landblock(id) {
      const records = await gameData.landblock(id);
      for (const problem of records.problems)
        if (!printed.has(problem)) printWarning(`${problem}; it is left out`);
      for (const problem of records.problems) printed.add(problem);
      return records;
    },
  };
}

/** The recording's dumps, over its scenario's own world or else the game's data. */
export async function geometryFor(recording: Recording, flags: GameDataFlags): Promise<WorldGeometry> {
  const { world } = recording.manifest;
  const gameData = await (world ? builtInWorld(world) : gameDataFrom(flags));
  return createWorldGeometry(await recording.geometry(), gameData && warningOfBadRecords(gameData));
}

const MOST_NAMED = 6;

/**
 * The landblock that a probe with none must mean: that of the dumps, of the entity or player at `moment`, or
 * the only one in the recording. Undefined where there is no game data to ask, or the dumps lie in several.
 */
export async function landblockToProbe(
  recording: Recording,
  geometry: WorldGeometry,
  moment?: { readonly frame: Frame; readonly entity?: Guid },
): Promise<number | undefined> {
  if (!geometry.versions) return undefined;
  const landblocks = new Set(geometry.dumps.cells.map(({ cell }) => landblockOf(cell)));
  if (landblocks.size > 1) return undefined;
  if (landblocks.size === 0 && moment) {
    const world = await recording.worldAt(moment.frame);
    const entity = moment.entity === undefined ? playerOf(world) : world.entities.get(moment.entity);
    const place = entity && shownPlaceOf(entity);
    if (place && isValidCell(place.cell)) return landblockOf(place.cell);
  }
  if (landblocks.size === 0) {
    for await (const batch of recording.read({}, ["position", "command", "body"])) {
      for (const event of batch)
        if ("place" in event && event.place && isValidCell(event.place.cell))
          landblocks.add(landblockOf(event.place.cell));
    }
  }
  const [only, another] = landblocks;
  if (only !== undefined && another === undefined) return only;
  const named = [...landblocks].slice(0, MOST_NAMED).map((each) => formatId(each, 4));
  const has =
    named.length > 0
      ? `it has ${named.join(", ")}${landblocks.size > MOST_NAMED ? " and more" : ""}`
      : "it names none";
  throw new InputError(`say which landblock to probe with --landblock; ${has}`, {
    file: recording.manifest.title,
  });
}
