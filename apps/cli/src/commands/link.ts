import { stat } from "node:fs/promises";
import { type FrameRange, formatId, type Guid, InputError } from "@dreamscope/core";
import {
  DEFAULT_VIEW,
  type LinkQuery,
  lengthWarning,
  linkMarkdown,
  linkUrl,
  type Pin,
  type PinSubject,
  type ProbeSphere,
  takePin,
  type View,
} from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";
import {
  embedSlice,
  LINK_QUERY_LIMITS,
  makeLink,
  nameGameData,
  pinResult,
  pinSourceOf,
} from "@dreamscope/workbench";
import { Option } from "commander";
import { asLandblock, type GameDataFlags, gameDataOption, geometryFor, landblockToProbe } from "../game-data";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { asUrl, baseUrlOption, originOf } from "../link-options";
import { print, printJson, printNotice, printWarning } from "../output";
import { readingCommand } from "../reading-command";
import { linkQueriesOn } from "../sql/database";
import { asCount, asGuid, asNumbers, eventIn, expected, frameIn } from "../values";

interface Flags extends ImportFlags, GameDataFlags {
  readonly landblock?: number;
  readonly embedPolygons?: boolean;
  readonly frame?: number;
  readonly event?: number;
  readonly entity?: Guid;
  readonly pin?: string[];
  readonly probe?: ProbeSphere;
  readonly note?: string;
  readonly query?: string;
  readonly embed?: boolean;
  readonly range?: FrameRange;
  readonly replaceNames?: boolean;
  readonly unknownLines?: boolean;
  readonly fileNames?: boolean;
  readonly url?: string;
  readonly baseUrl: string;
  readonly markdown?: boolean;
  readonly json?: boolean;
}

function asRange(text: string): FrameRange {
  const [from, to, extra] = text.split("-").map(asCount);
  return from !== undefined && to !== undefined && from <= to && extra === undefined
    ? { from, to }
    : expected("frames such as 380-470");
}

function asSphere(text: string): ProbeSphere {
  const [x, y, z, radius, extra] = asNumbers(text);
  if (x === undefined || y === undefined || z === undefined || !radius || radius < 0 || extra !== undefined) {
    return expected("X,Y,Z,RADIUS");
  }
  return { centre: { x, y, z }, radius };
}

/** A GUID that only the object table knows is an item. One that is absent at this frame may still be linked to. */
async function selectionOf(
  recording: Recording,
  { frame, event }: Pick<View, "frame" | "event">,
  guid?: Guid,
): Promise<Pick<View, "entity" | "item">> {
  // Read even with nothing to select: a damaged frame is no evidence, and throws.
  const world = await recording.worldAt(frame, event);
  if (guid === undefined) return {};
  if (world.entities.has(guid)) return { entity: guid };
  if (world.items.has(guid)) return { item: guid };
  if (!(await recording.directory()).entities.some((entity) => entity.guid === guid)) {
    throw new InputError(`it has no entity ${formatId(guid)}`, { file: recording.manifest.title });
  }
  printWarning(`${formatId(guid)} is not in the world at frame ${frame}`);
  return { entity: guid };
}

function subjectOf(path: string, { entity, item, probe }: View): PinSubject {
  if (probe && path.startsWith("0x")) return { kind: "probe", sphere: probe };
  if (entity !== undefined) return { kind: "entity", guid: entity };
  if (item !== undefined) return { kind: "item", guid: item };
  if (path === "player" || path.startsWith("last.")) return { kind: "world" };
  throw new InputError(`--pin ${path} needs ${path.startsWith("0x") ? "--probe" : "--entity"}`);
}

async function sizeOf([only, ...more]: readonly string[]): Promise<number | undefined> {
  const found = only !== undefined && more.length === 0 ? await stat(only).catch(() => undefined) : undefined;
  return found?.isFile() ? found.size : undefined;
}

async function pinQuery(recording: Recording, sql: string): Promise<LinkQuery> {
  return { sql, result: await pinResult(await linkQueriesOn(recording)(sql, LINK_QUERY_LIMITS)) };
}

async function printLink(inputs: string[], flags: Flags): Promise<void> {
  if (flags.frame === undefined && flags.query === undefined)
    throw new InputError("required option '--frame <n>' not specified");
  const opened = await openArguments(inputs, importOptionsFrom(flags));
  const { recording } = opened;
  const frame = frameIn(recording, flags.frame ?? recording.manifest.excerpt?.from ?? 0);
  const event = await eventIn(recording, frame, flags.event);
  const selection = await selectionOf(recording, { frame, event }, flags.entity);
  const geometry = await geometryFor(recording, flags);
  if (flags.embedPolygons && !geometry.versions) throw new InputError("--embed-polygons needs --game-data");
  const landblock =
    flags.probe &&
    (flags.landblock ?? (await landblockToProbe(recording, geometry, { frame, ...selection })));
  const view: View = {
    ...DEFAULT_VIEW,
    ...selection,
    frame,
    event,
    probe: flags.probe && { ...flags.probe, landblock },
    note: flags.note,
    loop: flags.range,
  };
  const pins: Pin[] = [];
  for (const path of new Set(flags.pin)) {
    pins.push(
      await takePin(pinSourceOf(recording, geometry), { frame, event, subject: subjectOf(path, view), path }),
    );
  }
  const origin = { ...(flags.url ? { url: flags.url } : originOf(inputs)), bytes: await sizeOf(inputs) };
  const query = flags.query === undefined ? undefined : await pinQuery(recording, flags.query);
  const named = await makeLink(opened, origin, { view, pins, notes: [], query });
  const whole = await nameGameData(named, recording, geometry, flags);
  if (flags.embedPolygons && !whole.polygons)
    printWarning("the game's data has no polygon near the link's subject");
  const { range, replaceNames, unknownLines } = flags;
  const options = { range, replaceNames, unknownLines, hideFileNames: !flags.fileNames };
  const embedding = flags.embed ? await embedSlice(recording, whole, options) : undefined;
  const link = embedding?.link ?? whole;
  for (const line of embedding?.unknownLines ?? []) printNotice(`included: ${line}`);
  for (const name of embedding?.fileNames ?? []) printNotice(`included: the file name ${name}`);
  for (const sentence of embedding?.outside ?? []) printWarning(sentence);
  if (!embedding?.outside.length && link.pins.length < pins.length)
    printWarning("a pin that holds a player's name was left out");
  if (query && !link.query) printWarning("the query holds a player's name, and was left out");
  else if (query && embedding)
    printWarning("a slice cannot prove the query: its reader needs the whole data");

  const url = linkUrl(link, flags.baseUrl);
  const warning = lengthWarning(url.length);
  if (warning) printNotice(`The link has ${url.length.toLocaleString("en-US")} characters. ${warning}`);
  if (flags.json)
    printJson({
      link: url,
      length: url.length,
      pins: link.pins.map(({ path, value }) => ({ path, value })),
      query: link.query ?? null,
    });
  else print(flags.markdown ? linkMarkdown(link, url).trimEnd() : url);
}

const forSlice = (flags: string, help: string): Option => new Option(flags, help).implies({ embed: true });

export const linkCommand = readingCommand(
  "link",
  "Print an evidence link to one moment.",
  'dreamscope link run.mcap --frame 412 --entity 0x5000000A --pin queue.depth --note "Still queued" --embed',
  "dreamscope link cells --frame 0 --probe 141.7,8.4,92,0.48 --pin 0xA9B40143.nearest.gap --markdown",
)
  .option("--frame <n>", "the frame, from 0; needed unless there is a --query", asCount)
  .option("--event <n>", "how many of the frame's events are applied (default: all)", asCount)
  .option("--entity <guid>", "the entity or item to select", asGuid)
  .option(
    "--pin <path>",
    "a value of the entity to pin, by its path, as in queue.depth; repeatable",
    (path, before: string[] = []) => [...before, path],
  )
  .option("--probe <x,y,z,radius>", "a probe sphere, landblock-local", asSphere)
  .option(
    "--landblock <id>",
    "the probe's landblock (default: that of the dumps, or of the entity)",
    asLandblock,
  )
  .addOption(gameDataOption())
  .option("--embed-polygons", "put the game's few polygons about the entity and the probe into the link")
  .option("--query <sql>", "a query to pin with its result")
  .option("--note <text>", "a note for the reader")
  .option("--embed", "put a slice of the data into the link, so that it needs no file")
  .option("--range <from-to>", "the frames to loop and to embed (default: 3 s about the frame)", asRange)
  .addOption(forSlice("--replace-names", "embed, with players' names replaced"))
  .addOption(forSlice("--unknown-lines", "embed, with what was not understood in a log, and list it"))
  .addOption(forSlice("--file-names", "embed, with the files' real names, and list them"))
  .option("--url <url>", "where the reader can fetch the data", asUrl)
  .addOption(baseUrlOption())
  .addOption(
    new Option("--markdown", "print Markdown for a review, with the pins in a table").conflicts("json"),
  )
  .option("--json", "print JSON")
  .action(printLink);
