import { createHash, randomBytes } from "node:crypto";
import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { toGuid } from "@dreamscope/core";
import { EMPTY_LINK, linkUrl } from "@dreamscope/evidence";
import { hasProgram } from "@dreamscope/fixtures/testing/programs";
import { openRecording, urlSource } from "@dreamscope/recording";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { openStore } from "../storage/open-store";
import { libraryOn } from "../testing/library";
import { startMinio } from "../testing/minio";
import { HEADER, imported, lines, scratch } from "../testing/recordings";
import { send } from "../testing/requests";

const minio = hasProgram("minio") ? await startMinio() : undefined;
afterAll(() => minio?.stop());
afterEach(() => vi.restoreAllMocks());

async function newFolder() {
  const place = join(scratch(), "store");
  function breakDown() {
    renameSync(place, `${place}-away`);
    return () => renameSync(`${place}-away`, place);
  }
  return { place, env: {}, breakDown };
}

const drudges = await imported("drudges.jsonl", HEADER + lines(0, 50));
const mites = await imported("mites.jsonl", HEADER + lines(0, 9, "Mite"));
const noise = Array.from({ length: 600 }, (_, frame) =>
  lines(frame, frame, randomBytes(3000).toString("hex")),
);
const large = await imported("large.jsonl", HEADER + noise.join(""));
const WAIT = { timeout: 30_000 };

describe.for([
  { kind: "a folder", create: newFolder },
  { kind: "a bucket", create: minio?.newBucket },
])("a library on $kind", ({ create }) => {
  const test = it.skipIf(!create);

  async function setUp(uploadLimit = 2 ** 24) {
    const { place, env, breakDown } = await (create as typeof newFolder)();
    const uploadFolder = scratch();
    const another = async () =>
      libraryOn({ store: { ...(await openStore(place, env)), uploadFolder }, uploadLimit });
    const first = await another();
    const put = (id: string, body: Buffer, headers = {}) =>
      send(first.client.recordingUrl(id), { method: "PUT", body, headers });
    async function expectNoTrace(id: string) {
      expect((await first.client.search("")).total).toBe(0);
      expect((await send(first.client.recordingUrl(id))).status).toBe(404);
      await vi.waitFor(() => expect(readdirSync(uploadFolder)).toEqual([]), WAIT);
    }
    return { ...first, another, put, expectNoTrace, breakDown, uploadFolder };
  }

  test("gives back an upload whole, by range, and as a recording", async () => {
    const { client, put, url } = await setUp();
    expect(large.bytes.length).toBeGreaterThan(2 ** 20);
    expect((await send(`${url}healthz`)).status).toBe(200);
    expect((await put(large.id, large.bytes)).status).toBe(201);
    const address = client.recordingUrl(large.id);
    expect((await send(address)).bytes.equals(large.bytes)).toBe(true);
    const part = await send(address, { headers: { Range: "bytes=1000-1999" } });
    expect(part).toMatchObject({ status: 206, bytes: large.bytes.subarray(1000, 2000) });
    const recording = await openRecording(await urlSource(address));
    await recording.verify();
    expect(recording.id).toBe(large.id);
  });

  test("lists newest first, and searches titles, descriptions, entities and hashes", async () => {
    const { client, url } = await setUp();
    await client.upload(drudges.id, { body: drudges.bytes }, { description: "Warps at the gate" });
    await client.upload(mites.id, { body: mites.bytes });
    const found = async (words: string) => (await client.search(words)).recordings.map(({ title }) => title);
    expect(await found("")).toEqual(["mites.jsonl", "drudges.jsonl"]);
    for (const words of ["DRUDGES", "gate warps", "é 37", "0x80000025", drudges.id.slice(0, 8)]) {
      expect(await found(words), words).toEqual(["drudges.jsonl"]);
    }
    expect(await found("mite gate")).toEqual([]);
    const page = JSON.parse((await send(`${url}api/v1/recordings?limit=1&offset=1`)).text);
    expect(page).toMatchObject({ total: 2, recordings: [{ id: drudges.id, frames: 51, entities: 51 }] });
  });

  test("never changes a recording, even when two servers get two files of one id at once", async () => {
    const { client, another, put } = await setUp();
    const twin = await imported("a longer name for the same.jsonl", HEADER + lines(0, 50));
    expect(twin.id).toBe(drudges.id);
    expect(twin.bytes.equals(drudges.bytes)).toBe(false);
    const second = (await another()).client;
    const [one, other] = await Promise.all([
      client.upload(drudges.id, { body: drudges.bytes }),
      second.upload(twin.id, { body: twin.bytes }),
    ]);
    expect(one).toEqual(other);
    for (const { bytes } of [drudges, twin]) expect((await put(twin.id, bytes)).status).toBe(200);
    for (const each of [client, second]) {
      const { bytes } = await send(each.recordingUrl(twin.id));
      expect(createHash("sha256").update(bytes).digest("hex")).toBe(one.sha256);
    }
  });

  test("two servers that write notes at once lose none", async () => {
    const { client, another } = await setUp();
    const servers = [client, (await another()).client] as const;
    await client.upload(mites.id, { body: mites.bytes });
    const notes = Array.from({ length: 60 }, (_, at) => ({
      id: `../note ${at}`,
      text: `Note ${at}`,
      range: { from: at, to: at },
      guid: toGuid(0x80000001),
    }));
    await Promise.all(notes.map((note, at) => servers[at % 2]?.saveNote(mites.id, note)));
    for (const server of servers) expect(await server.notes(mites.id)).toEqual({ notes, deleted: [] });

    await Promise.all([
      servers[0].deleteNote(mites.id, "../note 1"),
      servers[1].saveNote(mites.id, { id: "../note 0", text: "Edited" }),
    ]);
    const after = await client.notes(mites.id);
    expect(after).toEqual({
      notes: [{ id: "../note 0", text: "Edited" }, ...notes.slice(2)],
      deleted: ["../note 1"],
    });
    await expect(client.notes(drudges.id)).rejects.toThrow("no such recording");
  });

  test("of edits that reach two servers at once, the latest stays", async () => {
    const { client, another } = await setUp();
    const servers = [client, (await another()).client];
    await client.upload(mites.id, { body: mites.bytes });
    const hoursAgo = [5, 3, 1, 8, 2, 7, 4, 6];
    const save = (hours: number, at: number) =>
      servers[at % 2]?.saveNote(mites.id, { id: "a", text: `${hours} h ago` }, { age: hours * 3_600_000 });
    await Promise.allSettled(hoursAgo.map(save));
    expect((await client.notes(mites.id)).notes).toEqual([{ id: "a", text: "1 h ago" }]);
  });

  test("answers a poll of unchanged notes with 304 and reads none, until any server changes one", async () => {
    const { client, another, store } = await setUp();
    const other = (await another()).client;
    await client.upload(mites.id, { body: mites.bytes });
    await client.saveNote(mites.id, { id: "a", text: "0" });
    const first = await client.notes(mites.id);
    const address = `${client.recordingUrl(mites.id)}/notes`;
    const headers = {
      "If-None-Match": `W/${(await send(`${other.recordingUrl(mites.id)}/notes`)).headers.etag}`,
    };
    const get = vi.spyOn(store, "get");
    await vi.waitFor(async () => {
      get.mockClear();
      expect(await send(address, { headers })).toMatchObject({ status: 304, text: "" });
      expect(get).not.toHaveBeenCalled();
    }, WAIT);
    expect(await client.notes(mites.id)).toBe(first);
    for (const text of "123456") {
      await other.saveNote(mites.id, { id: "a", text });
      expect((await client.notes(mites.id)).notes).toEqual([{ id: "a", text }]);
    }
    expect((await send(address, { headers })).status).toBe(200);
  });

  test("a short link made on one server opens on another", async () => {
    const { client, another } = await setUp();
    const link = linkUrl({ ...EMPTY_LINK, data: { id: mites.id } }, "https://elsewhere.invalid/");
    const short = await client.shorten(link);
    expect(await client.shorten(link)).toBe(short);
    const second = await another();
    expect(await second.client.expand(short.slice(-16))).toBe(second.url + new URL(link).hash);
    await expect(client.expand("0".repeat(16))).rejects.toThrow("no such link");
    await expect(client.shorten("https://elsewhere.invalid/")).rejects.toThrow("not an evidence link");
    await expect(client.shorten(link.slice(0, -20))).rejects.toThrow("cut short");
  });

  test("an upload that is cut off leaves nothing, and can be sent again", async () => {
    const { client, put, expectNoTrace, uploadFolder } = await setUp();
    const headers = { "Content-Length": large.bytes.length };
    const upload = request(client.recordingUrl(large.id), { method: "PUT", headers }).on("error", () => {});
    upload.write(large.bytes.subarray(0, 500_000));
    await vi.waitFor(() => expect(readdirSync(uploadFolder)).toHaveLength(1), WAIT);
    expect((await client.search("")).total).toBe(0);
    upload.destroy();
    await expectNoTrace(large.id);
    expect((await put(large.id, large.bytes)).status).toBe(201);
  });

  test("an upload that meets a full disk leaves nothing, says so, and can be sent again", async () => {
    const { client, expectNoTrace } = await setUp();
    const handle = await open(join(scratch(), "any"), "w");
    await handle.close();
    const full = Object.assign(new Error("ENOSPC"), { code: "ENOSPC", syscall: "write" });
    vi.spyOn(Object.getPrototypeOf(handle), "appendFile")
      .mockResolvedValueOnce(undefined)
      .mockRejectedValueOnce(full);
    await expect(client.upload(large.id, { body: large.bytes })).rejects.toThrow(
      "disk is full. Nothing was stored",
    );
    await expectNoTrace(large.id);
    expect(await client.upload(large.id, { body: large.bytes })).toMatchObject({ id: large.id });
  });

  test("a dead store fails the health check and the upload, which can be sent again", async () => {
    const { client, url, put, expectNoTrace, breakDown } = await setUp();
    const mend = breakDown();
    expect((await send(`${url}healthz`)).status).toBe(503);
    await expect(client.search("")).rejects.toThrow("store is not available");
    expect(await put(mites.id, mites.bytes)).toMatchObject({
      status: 503,
      text: expect.stringContaining("Try again"),
    });
    mend();
    await expectNoTrace(mites.id);
    expect((await put(mites.id, mites.bytes)).status).toBe(201);
  });

  test("a store that dies between the file and its entry shows neither", async () => {
    const { store, put, expectNoTrace, breakDown } = await setUp();
    const { putFile } = store;
    let mend = () => {};
    vi.spyOn(store, "putFile").mockImplementationOnce(async (...args) => {
      await putFile(...args);
      mend = breakDown();
    });
    expect((await put(mites.id, mites.bytes)).status).toBe(503);
    mend();
    await expectNoTrace(mites.id);
    expect((await put(mites.id, mites.bytes)).status).toBe(201);
  });

  test("refuses what is too large, whether or not it says its length", async () => {
    const { put, expectNoTrace } = await setUp(mites.bytes.length);
    for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
      expect(await put(drudges.id, drudges.bytes, headers)).toMatchObject({
        status: 413,
        text: expect.stringContaining("limit of"),
      });
    }
    await expectNoTrace(drudges.id);
    expect((await put(mites.id, mites.bytes)).status).toBe(201);
  });

  test("lists past a store's page of a thousand keys", async () => {
    const { store } = await setUp();
    const keys = Array.from({ length: 1010 }, (_, at) => `notes/${at}.json`);
    for (let at = 0; at < keys.length; at += 50)
      await Promise.all(keys.slice(at, at + 50).map((key) => store.create(key, "{}")));
    expect((await store.list("notes/")).sort()).toEqual(keys.sort());
  });
});

it.skipIf(!minio)("a bucket that is missing, or a wrong key, is told at the start", async () => {
  const { place, env } = await (minio as NonNullable<typeof minio>).newBucket();
  await expect(openStore("s3://no-such-bucket", env)).rejects.toThrow("NoSuchBucket");
  await expect(openStore(place, { ...env, AWS_SECRET_ACCESS_KEY: "wrong" })).rejects.toThrow(
    "SignatureDoesNotMatch",
  );
  await expect(openStore(place, { AWS_ENDPOINT_URL: env.AWS_ENDPOINT_URL })).rejects.toThrow(
    "set AWS_ACCESS_KEY_ID",
  );
});

it.skipIf(!minio)("a bucket checks a file against its hash", async () => {
  const { place, env } = await (minio as NonNullable<typeof minio>).newBucket();
  const file = { path: join(scratch(), "upload"), bytes: 7, sha256: "0".repeat(64) };
  writeFileSync(file.path, "changed");
  await expect((await openStore(place, env)).putFile("recordings/a.mcap", file)).rejects.toThrow("Mismatch");
});
