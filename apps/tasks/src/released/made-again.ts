// Links whose data is made again by the reader's own version: those to a scenario, and those to raw inputs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatId, guidOf, type ImportOptions, toFrame, type WorldEvent } from "@dreamscope/core";
import { DEFAULT_VIEW, type Link, type Pin, type ScenarioRef, takePin } from "@dreamscope/evidence";
import { SCENARIOS, simulate } from "@dreamscope/fixtures";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { bytesSource, openRecording, writeRecording } from "@dreamscope/recording";
import {
  embedSlice,
  makeLink,
  type Opened,
  openableFrom,
  openInputs,
  pinSourceOf,
} from "@dreamscope/workbench";
import { ROOT } from "../programs";

type File = readonly [name: string, bytes: Uint8Array];

const INPUTS = join(ROOT, "fixtures", "inputs");
const PATHS = ["serverPosition", "body", "arm", "queue", "leash", "name", "last.route", "last.accepted"];
/** The events that a link is made to: the newest of each type that is about an entity. */
const LINKED_TYPES: readonly WorldEvent["type"][] = ["position", "route", "resolve"];

export async function playScenario({ name, ...settings }: ScenarioRef): Promise<Opened> {
  const { manifest, events } = simulate(name, settings);
  const source = bytesSource(await writeRecording(events, manifest), name);
  return { recording: await openRecording(source), source };
}

/** Every scenario, every fault once, another seed, and a crowd that fills more than one summary. */
export async function scenarioLinks(): Promise<Link[]> {
  const faults = new Map(
    SCENARIOS.flatMap(({ name, faults }) => faults.map((fault) => [fault, name] as const)),
  );
  const scenarios: ScenarioRef[] = [
    ...SCENARIOS.filter(({ entities }) => entities === undefined).map(({ name }) => ({ name })),
    ...[...faults].map(([fault, name]) => ({ name, fault })),
    { name: "run-out-and-back", seed: 7, seconds: 20 },
    { name: "crowd", entities: 250, seconds: 30 },
  ];
  const links = [];
  for (const scenario of scenarios) {
    const opened = await playScenario(scenario);
    const view = { ...DEFAULT_VIEW, frame: toFrame(opened.recording.frames >> 1) };
    const target = { frame: view.frame, subject: { kind: "world" } as const, path: "player" };
    const pins = [await takePin(pinSourceOf(opened.recording), target)];
    links.push(await makeLink(opened, { scenario }, { view, pins, notes: [] }));
  }
  return links;
}

async function linksInto(files: readonly File[], options?: ImportOptions): Promise<Link[]> {
  const inputs = await Promise.all(files.map(([name, bytes]) => openableFrom(bytesSource(bytes, name))));
  const opened = await openInputs(inputs, { options });
  const { recording } = opened;
  const newest = new Map<string, WorldEvent>();
  for await (const batch of recording.read())
    for (const event of batch) if (LINKED_TYPES.includes(event.type)) newest.set(event.type, event);
  const links = [];
  for (const linked of newest.values()) {
    const { frame } = linked;
    const guid = guidOf(linked);
    if (guid === undefined) continue;
    const inFrame = await recording.eventsAt(frame);
    const after = inFrame.findLastIndex((each) => each.type === linked.type && guidOf(each) === guid) + 1;
    for (const event of [undefined, after]) {
      const pins: Pin[] = [];
      for (const path of linked.type === "resolve" ? ["last.resolve"] : PATHS) {
        const target = { frame, event, subject: { kind: "entity", guid } as const, path };
        const pin = await takePin(pinSourceOf(recording), target).catch(() => undefined);
        if (pin && pin.value !== null) pins.push(pin);
      }
      const note = `The last ${linked.type} of ${formatId(guid)}`;
      const view = { ...DEFAULT_VIEW, frame, event, entity: guid, note };
      const link = await makeLink(opened, {}, { view, pins, notes: [] });
      links.push(link, (await embedSlice(recording, link)).link);
    }
  }
  return links;
}

/** A sample of each kind of input, and links into each: at a frame's end and within it, with a slice and without. */
export async function inputLinks(): Promise<{ files: File[]; links: Link[] }> {
  const sample = (name: string): File => [name, readFileSync(join(INPUTS, name))];
  const cellar = readdirSync(join(INPUTS, "cellar")).sort();
  const capture: File = ["capture.pcap", skirmish().pcap()];
  const sessions = [[capture], [sample("probe.log")], cellar.map((name) => sample(`cellar/${name}`))];
  const links = await linksInto([capture], { model: { farDistance: 5 } });
  for (const files of sessions) links.push(...(await linksInto(files)));
  return { files: sessions.flat(), links };
}
