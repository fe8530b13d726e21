import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createMemoryStore } from "@dreamscope/recording";
import { copyForSharing } from "@dreamscope/workbench";
import { describe, expect, it } from "vitest";
import { createGuard } from "../http/guard";
import { libraryOn } from "../testing/library";
import { HEADER, imported, lines } from "../testing/recordings";
import { send } from "../testing/requests";
import { refuseIfExposed } from "./library-server";

const run = await imported("run.jsonl", HEADER + lines(0, 300));
const token = "open sesame";

describe("who is let in", () => {
  it("needs a token beyond loopback, and behind a proxy", async () => {
    for (const host of ["127.0.0.1", "localhost", "::1"]) refuseIfExposed({ host });
    for (const host of ["0.0.0.0", "::", "192.0.2.1", "127.0.0.1.example.org", "0"]) {
      expect(() => refuseIfExposed({ host }), host).toThrow("needs a token");
      refuseIfExposed({ host, token });
    }
    await expect(libraryOn({ allowedHosts: ["library.example"] })).rejects.toThrow("needs a token");
  });

  it("refuses a foreign Host or Origin, even with the token", async () => {
    const { url } = await libraryOn({ token, allowedHosts: ["library.example"] });
    const status = async (headers: object) =>
      (await send(`${url}api/v1/recordings`, { headers: { Authorization: `Bearer ${token}`, ...headers } }))
        .status;
    expect(await status({ Origin: new URL(url).origin })).toBe(200);
    expect(await status({ Host: "library.example", Origin: "https://library.example" })).toBe(200);
    expect(await status({ Origin: "https://library.example" })).toBe(200);
    expect(await status({ Host: "other.example" })).toBe(403);
    for (const Origin of ["https://other.example", "null", "http://127.0.0.1:1"])
      expect(await status({ Origin })).toBe(403);
  });

  it("takes no foreign name on a wildcard address either", () => {
    const guard = createGuard({ host: "0.0.0.0" });
    guard("[::1]:7460", undefined);
    for (const host of ["other.example:7460", "localhost.other.example", "a@localhost", "", undefined]) {
      expect(() => guard(host, undefined), host).toThrow("host name");
    }
  });

  it.for([false, true])("guards every route (public reading: %s)", async (publicRead) => {
    const { url, client } = await libraryOn({ token, publicRead });
    await client.upload(run.id, { body: run.bytes });
    const recording = `recordings/${run.id}`;
    const reads = ["recordings", recording, `${recording}/notes`, `links/${"0".repeat(16)}`];
    const writes = [
      ["PUT", recording],
      ["PUT", `${recording}/notes/a`],
      ["DELETE", `${recording}/notes/a`],
      ["POST", "links"],
    ];
    for (const headers of [{}, { Authorization: "Bearer a guess" }]) {
      for (const path of reads) {
        expect((await send(`${url}api/v1/${path}`, { headers })).status === 401, path).toBe(!publicRead);
      }
      for (const [method, path] of writes)
        expect((await send(`${url}api/v1/${path}`, { method, headers })).status).toBe(401);
    }
    expect((await send(`${url}healthz`)).status).toBe(200);
  });

  it("gives a browser a cookie that holds no token and works on every server of the library", async () => {
    const [one, other, foreign] = await Promise.all(
      [token, token, "another"].map((each) => libraryOn({ token: each })),
    );
    const signIn = (given: string) =>
      send(`${one?.url}api/v1/session`, { method: "POST", body: JSON.stringify({ token: given }) });
    expect((await signIn("a guess")).headers["set-cookie"]).toBeUndefined();
    const [cookie = ""] = (await signIn(token)).headers["set-cookie"] ?? [];
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
    expect(cookie).not.toContain("sesame");
    const headers = { Cookie: cookie.split(";")[0] };
    expect((await send(`${other?.url}api/v1/recordings`, { headers })).status).toBe(200);
    expect((await send(`${foreign?.url}api/v1/recordings`, { headers })).status).toBe(401);
  });
});

describe("what is accepted", () => {
  const flipped = Buffer.from(run.bytes);
  flipped.writeUInt8(flipped.readUInt8(flipped.length >> 1) ^ 1, flipped.length >> 1);
  const capture = Buffer.concat([
    Buffer.from("d4c3b2a1020004000000000000000000", "hex"),
    Buffer.from("hunter2"),
  ]);
  const digest = (bytes: Buffer) => ({
    "Content-Digest": `sha-256=:${createHash("sha256").update(bytes).digest("base64")}:`,
  });

  it.for([
    ["a packet capture", run.id, capture, {}, 415, "Only recordings"],
    ["nothing", run.id, Buffer.alloc(0), {}, 415, "Only recordings"],
    [
      "a recording with a capture after it",
      run.id,
      Buffer.concat([run.bytes, capture]),
      {},
      422,
      "not one whole",
    ],
    ["half of a recording", run.id, run.bytes.subarray(0, run.bytes.length >> 1), {}, 422, "not one whole"],
    ["another recording's id", "0".repeat(64), run.bytes, {}, 422, "does not match its hash"],
    ["a changed byte", run.id, flipped, {}, 422, "The upload"],
    ["a wrong digest", run.id, run.bytes, digest(flipped), 422, "Content-Digest"],
  ] as const)("refuses %s, and keeps none of it", async ([, id, body, headers, status, reason]) => {
    const { client, store } = await libraryOn();
    const answer = await send(client.recordingUrl(id), { method: "PUT", body, headers });
    expect(answer).toMatchObject({ status, text: expect.stringContaining(reason) });
    expect(readdirSync(store.name, { recursive: true })).toEqual(["incoming"]);
    const sound = await send(client.recordingUrl(run.id), {
      method: "PUT",
      body: run.bytes,
      headers: digest(run.bytes),
    });
    expect(sound.status).toBe(201);
  });

  it("takes log lines with unknown tags only when told to", async () => {
    const log = readFileSync(new URL("../../../../fixtures/inputs/probe.log", import.meta.url), "utf8");
    const { id, bytes, recording } = await imported("launch.log", `[login] password=hunter2\n${log}`);
    const { client } = await libraryOn();
    await expect(client.upload(id, { body: bytes })).rejects.toThrow("unknown tags");
    const copy = createMemoryStore();
    await client.upload(await copyForSharing(copy, recording, false), { body: Buffer.from(copy.bytes()) });
    await client.upload(id, { body: bytes }, { unknownLines: true });
    const [whole, cleaned] = (await client.search("")).recordings;
    expect(cleaned?.events).toBeLessThan(whole?.events ?? 0);
    expect(cleaned?.frames).toBe(whole?.frames);
  });

  it("says what is wrong with a note or a search", async () => {
    const { client, url } = await libraryOn();
    await client.upload(run.id, { body: run.bytes });
    const put = (body: string) => send(`${client.recordingUrl(run.id)}/notes/a`, { method: "PUT", body });
    expect((await put('{"id":"a","text":"Fine"}')).status).toBe(200);
    expect((await put("{")).text).toContain("not JSON");
    expect((await put('{"id":"a","text":7}')).text).toContain("text");
    expect((await put('{"id":"b","text":""}')).text).toContain("not the one in its address");
    expect((await send(`${url}api/v1/recordings?limit=many`)).status).toBe(400);
    expect((await client.notes(run.id)).notes).toEqual([{ id: "a", text: "Fine" }]);
  });
});
