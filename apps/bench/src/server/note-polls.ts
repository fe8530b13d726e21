import { setTimeout as sleep } from "node:timers/promises";
import { bytesInput } from "@dreamscope/importers";
import { LibraryClient, openInputs } from "@dreamscope/workbench";
import type { Row } from "../section";
import { type Subject, TOKEN, withSubject } from "./start-subject";

const NOTES = 1000;
const FULL_READS = 10;
const POLLS = 200;
/** A folder that has only just changed is read every time. */
const SETTLE_MS = 3000;
const AUTHORIZATION = { Authorization: `Bearer ${TOKEN}` };
const LOG = '{"type":"player","frame":0,"provenance":"recorded","guid":1}\n';

const note = (at: number, text = `The drudge warps again at the gate, for the ${at}th time.`) => ({
  id: `note-${at}`,
  text,
  range: { from: at, to: at },
});

async function serverTime(server: Subject, work: () => Promise<unknown>): Promise<number> {
  // This includes one garbage collection, which `usage` starts after it has read the clock.
  const before = (await server.usage()).time;
  await work();
  return (await server.usage()).time - before;
}

async function measure(server: Subject): Promise<Row> {
  const library = new LibraryClient(server.url, AUTHORIZATION);
  const { recording, source } = await openInputs([bytesInput("one.jsonl", Buffer.from(LOG))]);
  const id = recording.id ?? "";
  await library.upload(id, { body: Buffer.from(await source.read(0, await source.size())) });
  for (let at = 0; at < NOTES; at++) await library.saveNote(id, note(at));

  const full = await serverTime(server, async () => {
    for (let read = 0; read < FULL_READS; read++) {
      await library.saveNote(id, note(0, `Edit ${read}`));
      if ((await library.notes(id)).notes[0]?.text !== `Edit ${read}`) throw new Error("An edit was missed.");
    }
  });
  await sleep(SETTLE_MS);
  const first = await library.notes(id);
  if (first.notes.length !== NOTES) throw new Error(`The library gave ${first.notes.length} notes.`);
  const unchanged = await serverTime(server, async () => {
    for (let poll = 0; poll < POLLS; poll++) {
      if ((await library.notes(id)) !== first) throw new Error("Unchanged notes were sent again.");
    }
  });
  return {
    measure: "Poll 1,000 unchanged notes, the server's processor time",
    unit: "ms",
    ours: unchanged / POLLS,
    baseline: { name: "an edit and a read of them all", value: full / FULL_READS },
    target: { timesFaster: 10 },
  };
}

export const notePollRow = (folder: string): Promise<Row> => withSubject("library", folder, measure);
