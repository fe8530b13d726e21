import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Note } from "@dreamscope/evidence";
import { LibraryClient, type NoteEdit, NoteSync, noteEditSchema } from "@dreamscope/workbench";
import { afterEach, expect, it, vi } from "vitest";
import { libraryOn } from "../testing/library";
import { HEADER, imported, lines } from "../testing/recordings";
import { hashOf } from "./documents";

const { id, bytes } = await imported("mites.jsonl", HEADER + lines(0, 9));
const HOUR = 3_600_000;
const note = (text: string, noteId = "a"): Note => ({ id: noteId, text });
afterEach(() => vi.restoreAllMocks());

async function library(settings = {}) {
  const started = await libraryOn(settings);
  await started.client.upload(id, { body: bytes });
  return started;
}

/** A browser, whose storage holds JSON. */
function browser(client: LibraryClient, stored = "[]") {
  const read = () => noteEditSchema.array().parse(JSON.parse(stored));
  function write(edits: NoteEdit[]) {
    stored = JSON.stringify(edits);
  }
  const sync = new NoteSync(client, { read, write });
  return Object.assign(sync, {
    /** Makes all that is waiting an hour older. */
    wait: () => write(read().map((edit) => ({ ...edit, editedAt: (edit.editedAt ?? 0) - HOUR }))),
    texts: async () => (await sync.sync(id)).shared.notes.map(({ text }) => text),
  });
}

it.for([
  ["saved", "saved", ["Later"]],
  ["saved", "deleted", []],
  ["deleted", "saved", ["Later"]],
] as const)(
  "an offline '%s' does not undo a later '%s', and its user is told",
  async ([early, late, texts]) => {
    const { client } = await library();
    const [offline, online] = [browser(client), browser(client)];
    offline.edit(id, early, note("Earlier"));
    offline.wait();
    online.edit(id, late, note("Later"));
    await online.sync(id);
    const { shared } = await offline.sync(id);
    expect(offline.merge(id, [note("Earlier")], shared).map(({ text }) => text)).toEqual(texts);
    expect(offline.refused(id)).toMatchObject([
      { note: note("Earlier"), refusal: expect.stringContaining("later edit") },
    ]);

    offline.edit(id, "saved", note("Once more"));
    expect(await offline.texts()).toEqual(["Once more"]);
    expect(offline.refused(id)).toEqual([]);
  },
);

it("of two offline edits, the later stays when it comes second too", async () => {
  const { client } = await library();
  const [first, second] = [browser(client), browser(client)];
  first.edit(id, "saved", note("Earlier"));
  first.wait();
  second.edit(id, "saved", note("Later"));
  for (const each of [first, second]) each.wait();
  expect(await first.texts()).toEqual(["Earlier"]);
  expect(await second.texts()).toEqual(["Later"]);
});

it("an edit made while the one before is on its way is not lost to it", async () => {
  const { client } = await library();
  const user = browser(client);
  const deleteNote = client.deleteNote.bind(client);
  vi.spyOn(client, "deleteNote").mockImplementationOnce((...args) => {
    user.edit(id, "saved", note("Undone"));
    user.wait();
    return deleteNote(...args);
  });
  user.edit(id, "deleted", note("Undone"));
  expect(user.merge(id, [note("Undone")], (await user.sync(id)).shared)).toEqual([note("Undone")]);
  expect(await user.texts()).toEqual(["Undone"]);
});

it("shares imported notes, without replacing or reviving any", async () => {
  const { client } = await library();
  for (const held of [note("Theirs", "b"), note("Same", "c")]) await client.saveNote(id, held);
  await client.deleteNote(id, "d");
  const user = browser(client);
  user.offer(id, [note("New"), note("Mine", "b"), note("Same", "c"), note("Deleted", "d")]);
  expect((await user.texts()).sort()).toEqual(["New", "Same", "Theirs"]);
  expect(user.refused(id).map((edit) => edit.note.text)).toEqual(["Mine", "Deleted"]);
  for (const edit of user.refused(id)) user.dismiss(edit);
  expect(user.refused(id)).toEqual([]);
});

it("a note that cannot be sent holds up no other", async () => {
  const user = browser((await library()).client);
  user.offer(id, [note("No address has this id", ".."), note("Sound")]);
  expect(await user.sync(id)).toMatchObject({
    shared: { notes: [note("Sound")] },
    sendError: expect.any(String),
  });
});

it("calls a note shared only while the library has those very words", async () => {
  const user = browser((await library()).client);
  expect(user.statusIn(id, undefined)(note("Mine"))).toBe("local");
  user.edit(id, "saved", note("Mine"));
  expect(user.statusIn(id, (await user.sync(id, { mayWrite: false })).shared)(note("Mine"))).toBe("waiting");
  const statusOf = user.statusIn(id, (await user.sync(id)).shared);
  expect([note("Mine"), note("Other words"), note("Mine", "b")].map(statusOf)).toEqual([
    "shared",
    "local",
    "local",
  ]);
});

it("asks for a token that was changed, and keeps the edit until it is given", async () => {
  const { url } = await library({ token: "new", publicRead: true });
  const headers = { Authorization: "Bearer old" };
  const client = new LibraryClient(url, headers);
  client.onUnauthorised = vi.fn();
  const user = browser(client);
  user.edit(id, "saved", note("Kept"));
  expect(await user.sync(id)).toMatchObject({
    shared: { notes: [] },
    sendError: expect.stringContaining("token"),
  });
  await expect(client.signIn("wrong")).rejects.toThrow("token");
  expect(client.onUnauthorised).toHaveBeenCalledOnce();
  headers.Authorization = "Bearer new";
  expect(await user.texts()).toEqual(["Kept"]);
});

it("reads the notes and the unsent edits that release 0.1.0 stored", async () => {
  const { client, store } = await library();
  const folder = join(store.name, "notes", id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${hashOf("a")}.json`), '{"id":"a","text":"Old"}');
  writeFileSync(join(folder, `${hashOf("b")}.json`), '{"deleted":"b"}');
  expect(await client.notes(id)).toEqual({ notes: [note("Old")], deleted: ["b"] });
  const unsent = [{ recording: id, kind: "saved", note: note("Unsent") }];
  expect(await browser(client, JSON.stringify(unsent)).texts()).toEqual(["Unsent"]);
});
