import { readFileSync } from "node:fs";
import { toFrame } from "@dreamscope/core";
import { decodeLink, encodeLink, writeNotesFile } from "@dreamscope/evidence";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { filter, firstValueFrom } from "rxjs";
import { expect, it, vi } from "vitest";
import { memoryStorage, testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import { currentLink, LinkOpener, LinkSubject, linksFeature, PinStore } from "../links";
import { addressLink } from "../links/current-link";
import * as linkServices from "../links/service";
import { NoteStore, notesFeature } from ".";
import { NoteDrafts } from "./drafts";
import { importNotes } from "./notes-file";

vi.stubGlobal("location", new URL("http://127.0.0.1/"));

const input = (name) => new URL(`../../../../../fixtures/inputs/${name}`, import.meta.url);
const fileOf = (name, ...parts) => ({ name, file: new Blob(parts) });
const fileAt = (path) => fileOf(String(path).replace(/.*\//, ""), readFileSync(path));

const RESOLVES = readFileSync(input("cellar/capture.jsonl"), "utf8").trim().split("\n");
const capture = (lines) => fileOf("capture.jsonl", RESOLVES.slice(0, lines).join("\n"));
/** Larger than any capture here, as real dumps are. */
const dump = fileOf("0x7F7F0100.json", readFileSync(input("cellar/0x7F7F0100.json")), " ".repeat(100_000));
const note = (text, frame = 1) => ({ id: text, text, range: { from: frame, to: frame } });

function browser(storage = memoryStorage()) {
  const { studio } = testStudio({ worker: createHost({ atHand: [linkServices] }), storage });
  for (const feature of [linksFeature, notesFeature]) studio.contributions.add(feature(studio));
  const store = studio.state(NoteStore);
  async function named(opening) {
    const recording = await opening;
    expect(studio.recordings.failure$.value).toBeNull();
    const isIts = (subject) => subject?.handle === recording.handle && !subject.identity.provisional;
    return firstValueFrom(studio.state(LinkSubject).subject$.pipe(filter(isIts)));
  }
  return {
    studio,
    store,
    storage,
    open: (files, options) => named(studio.recordings.open({ files, options })),
    openScenario: () =>
      named(studio.recordings.open({ origin: { kind: "scenario", scenario: { name: "cellar" } } })),
    add: (...files) => named(studio.recordings.reopen({ files })),
    texts: () => store.notes$.value.map(({ text }) => text),
    pins: studio.state(PinStore).pins$,
  };
}

const PIN = { frame: toFrame(1), subject: { kind: "world" }, path: "player", value: null };

it.for(["a capture", "a scenario"])(
  "keeps the notes, pins and draft of %s that gains a larger dump",
  async (what) => {
    const { studio, store, open, openScenario, add, texts, pins } = browser();
    const before = await (what === "a capture" ? open([capture(2)]) : openScenario());
    store.saveNote(note("Stuck"));
    pins.next([PIN]);
    studio.state(NoteDrafts).set(before.identity.key, undefined, "Half a th");
    const after = await add(dump);
    expect(after.data.id).not.toBe(before.data.id);
    expect([texts(), pins.value]).toEqual([["Stuck"], [PIN]]);
    expect(studio.state(NoteDrafts).textOf(after.identity.key)).toBe("Half a th");
  },
);

it("keeps two captures with the same dumps apart", async () => {
  const { store, open, texts, pins } = browser();
  await open([capture(2), dump]);
  store.saveNote(note("On the first"));
  pins.next([PIN]);
  await open([capture(3), dump]);
  expect([texts(), pins.value]).toEqual([[], []]);
  await open([capture(2)]);
  expect(texts()).toEqual(["On the first"]);
});

it("gives each capture its own copy of what 0.1.0 kept under their dump, and reads its notes file", async () => {
  const { data } = await browser().open([dump]);
  const hash = data.inputs[0].sha256;
  const storage = memoryStorage();
  storage.setItem("dreamscope.notes", JSON.stringify({ [`of ${hash}`]: [note("Old")] }));
  const { studio, store, open, texts } = browser(storage);
  await open([capture(2), dump]);
  expect(texts()).toEqual(["Old"]);
  store.deleteNote(note("Old"));
  await open([capture(3), dump]);
  expect(texts()).toEqual(["Old"]);
  await open([capture(2), dump]);
  expect(texts()).toEqual([]);

  const exported = (recording) => writeNotesFile({ recording, notes: [note("Café in a file")] });
  await importNotes(studio, fileOf("other.json", exported("0".repeat(64))));
  expect(texts()).toEqual([]);
  await importNotes(studio, fileOf("utf-16.json", Buffer.from(`\uFEFF${exported(hash)}`, "utf16le")));
  expect(texts()).toEqual(["Café in a file"]);
});

it("brings no deleted note back from an old address, and keeps a draft through the reload", async () => {
  const first = browser();
  const { identity } = await first.openScenario();
  for (const text of ["Kept", "Deleted"]) first.store.saveNote(note(text));
  const address = `#${encodeLink(currentLink(first.studio))}`;
  first.store.deleteNote(note("Deleted"));
  first.studio.state(NoteDrafts).set(identity.key, undefined, "Half a th");

  const [reloaded, stranger] = [browser(first.storage), browser()];
  for (const { studio } of [reloaded, stranger]) await studio.state(LinkOpener).openLink(address);
  expect([reloaded.texts(), stranger.texts().sort()]).toEqual([["Kept"], ["Deleted", "Kept"]]);
  expect(reloaded.studio.state(NoteDrafts).textOf(identity.key)).toBe("Half a th");
});

it("has a link's name and pins again when a cancelled import puts its recording back", async () => {
  const { studio, open, pins } = browser();
  await studio.state(LinkOpener).openLink("#scenario=cellar&frame=1");
  pins.next([PIN]);
  const [recording, link] = [studio.recording$.value, currentLink(studio)];
  await open([capture(2)]);
  expect(pins.value).toEqual([]);
  studio.recording$.next(recording);
  expect(currentLink(studio)).toMatchObject({ data: link.data, pins: [PIN] });
});

it("undoes a deletion on the recording that it was made on", async () => {
  const { studio, store, open, texts } = browser();
  await open([capture(2)]);
  store.saveNote(note("Mine"));
  store.deleteNote(note("Mine"));
  const undo = studio.notices.list$.value.find(({ action }) => action?.label === "Undo");
  await open([capture(3)]);
  undo.action.run();
  expect(texts()).toEqual([]);
  await open([capture(2)]);
  expect(texts()).toEqual(["Mine"]);
});

it("leaves a link as it came when it is given the wrong file", async () => {
  const sender = browser();
  await sender.open([capture(8)]);
  sender.studio.player.goTo({ frame: 6, event: 1 });
  sender.store.saveNote(note("The sender's", 6));
  const address = `#${encodeLink(currentLink(sender.studio))}`;
  const { link } = decodeLink(address);

  const { studio, store, texts } = browser();
  const give = (file) =>
    studio.state(LinkOpener).openLink(address, { from: { files: [file], expected: link.data } });
  await give(capture(2));
  expect(studio.state(LinkSubject).subject$.value.check.match).toBe("different");
  expect(studio.view$.value).toMatchObject({ frame: 1, event: undefined });
  store.saveNote(note("On the wrong file"));
  expect(`#${encodeLink(addressLink(studio))}`).toBe(address);
  await give(capture(8));
  expect(studio.view$.value).toMatchObject({ frame: 6, event: 1 });
  expect(texts()).toEqual(["The sender's"]);
});

it.skipIf(!hasRealData)("moves a log's notes with its frames when it gains its capture", async () => {
  const { studio, store, open, add } = browser();
  await open([fileAt(realData("cases", "openac", "session", "client.log"))]);
  store.saveNote(note("Glides", 30));
  await add(fileAt(realData("cases", "openac", "session.pcap")));
  const { offsetSeconds } = studio.recording$.value.manifest.join;
  expect(store.notes$.value).toEqual([note("Glides", 30 + Math.max(Math.round(offsetSeconds * 30), 0))]);
});
