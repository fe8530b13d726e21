// The recordings and links that stand for a version: between them, every kind of data and every field of a link.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ImportOptions, toFrame, toGuid, vec } from "@dreamscope/core";
import {
  DEFAULT_VIEW,
  type Link,
  type Note,
  type PinSubject,
  takePin,
  type View,
} from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { bytesSource, createMemoryStore, writeRecording } from "@dreamscope/recording";
import {
  embedSlice,
  makeLink,
  nameData,
  type Opened,
  openableFrom,
  openInputs,
  pinSourceOf,
  saveRange,
} from "@dreamscope/workbench";
import { ROOT } from "../programs";

export interface Specimens {
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly links: readonly Link[];
  readonly notes: readonly Note[];
}

const COURIER = toGuid(0x50000002);
const INPUTS = join(ROOT, "fixtures", "inputs");

const NOTES: Note[] = [
  { id: "a", text: "On an entity", guid: COURIER },
  { id: "b", text: "On a range, with a comma & é", range: { from: 140, to: 160 }, author: "A, B" },
];

const PROBE = { centre: vec(60, 40, 20.4), radius: 0.48, airborne: true };

const FULL_VIEW: Partial<View> = {
  event: 2,
  range: { from: 100, to: 200 },
  loop: { from: 140, to: 160 },
  entity: COURIER,
  camera: { mode: "orbit", eye: vec(32548.125, 34602.1, 120), target: vec(32548, 34700, 20) },
  layers: { trails: false },
  panels: { left: "entities", bottom: "plots" },
  plots: [{ measure: "queue.depth", guid: COURIER }, { measure: "drift" }],
  filters: { entities: "name:Courier" },
  note: "Between two events.\n*Not* Markdown.",
};

const bytesOf = async ({ source }: Pick<Opened, "source">): Promise<Uint8Array> =>
  source.read(0, await source.size());

async function open(
  files: readonly (readonly [string, Uint8Array])[],
  options?: ImportOptions,
): Promise<Opened> {
  const inputs = await Promise.all(files.map(([name, bytes]) => openableFrom(bytesSource(bytes, name))));
  return openInputs(inputs, { options });
}

async function linkTo(
  opened: Opened,
  at: number,
  change: Partial<View>,
  subject: PinSubject,
  paths: string[],
): Promise<Link> {
  const view = { ...DEFAULT_VIEW, ...change, frame: toFrame(at) };
  const source = pinSourceOf(opened.recording);
  const pins = await Promise.all(
    paths.map((path) => takePin(source, { frame: view.frame, event: view.event, subject, path })),
  );
  return makeLink(opened, { bytes: await opened.source.size() }, { view, pins, notes: [] });
}

const embedded = async ({ recording }: Opened, link: Link, replaceNames = false): Promise<Link> =>
  (await embedSlice(recording, link, { replaceNames })).link;

export async function makeSpecimens(): Promise<Specimens> {
  const files = new Map<string, Uint8Array>();
  function keep(name: string, bytes: Uint8Array, options?: ImportOptions): Promise<Opened> {
    files.set(name, bytes);
    return open([[name, bytes]], options);
  }
  async function played(name: string, seconds?: number): Promise<Opened> {
    const { manifest, events } = simulate(name, { seconds });
    return keep(`${name}.mcap`, await writeRecording([...events], manifest));
  }
  async function imported(name: string, paths: string[]): Promise<Opened> {
    return keep(
      name,
      await bytesOf(await open(paths.map((path) => [path, readFileSync(join(INPUTS, path))]))),
    );
  }

  const run = await played("run-out-and-back", 14);
  const teleports = await played("teleports");
  const inventory = await played("inventory-rollback");
  const cellar = await imported(
    "cellar.mcap",
    readdirSync(join(INPUTS, "cellar"))
      .sort()
      .map((name) => `cellar/${name}`),
  );
  await imported("probe-log.mcap", ["probe.log"]);
  await imported("debugger-log.mcap", ["debugger.log"]);
  await keep("capture.mcap", await bytesOf(await open([["capture.pcap", skirmish().pcap()]])));
  const capture = await keep("capture.pcap", skirmish().pcap(), { model: { farDistance: 80 } });
  const whole = await bytesOf(teleports);
  const crashed = await keep("crashed.mcap", whole.subarray(0, whole.length - 100));
  const range = createMemoryStore("range.mcap");
  await saveRange(range, run.recording, { from: 140, to: 160 });
  await keep("range.mcap", await bytesOf({ source: range }));

  const courier = { kind: "entity", guid: COURIER } as const;
  const moment = await linkTo(run, 150, FULL_VIEW, courier, [
    "body.x",
    "queue",
    "leash.offset",
    "last.route.arm",
  ]);
  const [item = COURIER] = (await inventory.recording.worldAt(toFrame(100))).items.keys();
  const remote =
    (await capture.recording.directory()).entities.findLast(({ packets }) => packets > 0)?.guid ?? COURIER;
  const inCellar = { probe: PROBE, cutaway: 21.5, polygon: { owner: 0x7f7f0100, id: 0 } };
  const links = [
    {
      ...moment,
      notes: NOTES,
      data: { ...moment.data, url: "https://files.example/run.mcap?Signature=a%2Fb+c" },
    },
    await embedded(run, moment),
    await embedded(run, moment, true),
    await embedded(
      inventory,
      await linkTo(inventory, 100, { item }, { kind: "item", guid: item }, ["container"]),
    ),
    await embedded(
      cellar,
      await linkTo(cellar, 1, inCellar, { kind: "probe", sphere: PROBE }, ["0x7F7F0100.nearest.gap"]),
    ),
    await linkTo(capture, 25, { entity: remote }, { kind: "entity", guid: remote }, ["serverPosition"]),
    await linkTo(crashed, 50, {}, { kind: "world" }, ["player"]),
    {
      ...moment,
      compare: {
        data: nameData(teleports),
        alignment: { mode: "frame", offset: -30 },
        matches: [{ a: COURIER, b: COURIER }],
        tolerance: 0.01,
      },
    } satisfies Link,
  ];
  return { files, links, notes: NOTES };
}
