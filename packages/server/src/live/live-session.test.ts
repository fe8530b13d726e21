import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { toFrame } from "@dreamscope/core";
import { bytesInput } from "@dreamscope/importers";
import { openRecording, type Recording, urlSource } from "@dreamscope/recording";
import { LIVE_PATHS, liveSessionIn } from "@dreamscope/workbench";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { WebSocket } from "ws";
import { localServer } from "../testing/local";
import { HEADER, imported, lines, scratch } from "../testing/recordings";
import { socketTo } from "../testing/requests";
import { type Feed, pipeFeed } from "./feed";
import { fileFeed } from "./file-feed";
import { LiveSession, type LiveSettings } from "./live-session";
import { socketFeed } from "./socket-feed";
import { createWatchers } from "./watchers";

vi.mock("node:fs", { spy: true });

const fixture = (name: string) =>
  readFileSync(new URL(`../../../../fixtures/inputs/${name}`, import.meta.url));
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

async function eventsOf(recording: Recording) {
  const events = [];
  for await (const batch of recording.read()) events.push(...batch);
  return events;
}

/** Each event as its frame and the name in it. */
const story = async (recording: Recording) =>
  (await eventsOf(recording)).map(
    (event) => `${event.frame} ${event.type === "identity" ? event.name : event.type}`,
  );

async function record(feed: Feed, settings: Partial<LiveSettings> = {}) {
  const path = join(scratch(), "live.mcap");
  const warnings: string[] = [];
  const live = await LiveSession.start({ feed, path, warn: (text) => warnings.push(text), ...settings });
  const server = await localServer({ live });
  return {
    ...server,
    live,
    path,
    warnings,
    has: (status: object) => until(() => expect(live.status).toMatchObject(status)),
    async finished() {
      await live.stop();
      const recording = await openRecording(readFileSync(path));
      await recording.verify();
      expect(recording.finished).toBe(true);
      return recording;
    },
  };
}

async function follow(settings?: Partial<LiveSettings>) {
  const log = join(scratch(), "client.log");
  return { log, ...(await record(fileFeed(log), settings)) };
}

describe("a followed file", () => {
  it.for(["probe.log", "cellar/capture.jsonl"])("gives what an import of %s gives", async (name) => {
    const { log, has, finished } = await follow();
    const bytes = fixture(name);
    for (const end of [0.13, 0.51, 1].map((share) => Math.floor(bytes.length * share))) {
      appendFileSync(log, bytes.subarray(existsSync(log) ? readFileSync(log).length : 0, end));
      await has({ bytesRead: end });
    }
    const expected = await eventsOf((await imported("client.log", bytes.toString())).recording);
    expect(expected.length).toBeGreaterThan(5);
    expect(await eventsOf(await finished())).toEqual(expected);
  });

  it("holds back a partial line, even one cut inside a character", async () => {
    const { log, has, finished } = await follow();
    const bytes = Buffer.from(lines(0, 1));
    const cut = bytes.lastIndexOf("é") + 1;
    writeFileSync(log, bytes.subarray(0, cut));
    await has({ bytesRead: cut, events: 1 });
    appendFileSync(log, bytes.subarray(cut));
    await has({ events: 2, skipped: 0 });
    expect(await story(await finished())).toEqual(["0 Drudge é 0", "1 Drudge é 1"]);
  });

  it.for([
    ["emptied", (log: string) => truncateSync(log)],
    ["moved away", (log: string) => renameSync(log, `${log}.1`)],
  ] as const)("goes on, with an empty world, when a restart leaves the log %s", async ([, clear]) => {
    const { log, has, finished } = await follow();
    writeFileSync(log, HEADER + lines(0, 1, "Old"));
    await has({ events: 2 });
    clear(log);
    // Longer than before, so that its size gives nothing away.
    appendFileSync(log, HEADER + lines(0, 2, "New"));
    await has({ events: 6, restarts: 1 });
    const recording = await finished();
    expect(await story(recording)).toEqual([
      "0 Old 0",
      "1 Old 1",
      "2 marker",
      "2 New 0",
      "3 New 1",
      "4 New 2",
    ]);
    expect((await recording.worldAt(toFrame(2))).entities.size).toBe(1);
    expect(recording.manifest).toMatchObject({
      frames: 5,
      frameRate: 30,
      sources: [{ records: 3 }, { records: 4 }],
    });
    expect((await eventsOf(recording)).at(-1)).toMatchObject({ source: 1, record: 4 });
  });

  it("reads on in a log that was moved away, until the new one has something in it", async () => {
    const { log, has } = await follow();
    writeFileSync(log, lines(0, 0));
    await has({ events: 1 });
    renameSync(log, `${log}.old`);
    writeFileSync(log, "");
    for (const frame of [1, 2]) {
      appendFileSync(`${log}.old`, lines(frame, frame));
      await has({ events: frame + 1 });
    }
  });

  it("keeps the world when the log is emptied under a client that runs on", async () => {
    const { log, has, finished } = await follow();
    writeFileSync(log, HEADER + lines(0, 2));
    await has({ events: 3 });
    writeFileSync(log, lines(3, 3));
    await has({ events: 4, restarts: 0 });
    expect((await (await finished()).worldAt(toFrame(3))).entities.size).toBe(4);
  });

  it("takes dumps once, and outlasts a file in no known format", async () => {
    const { log, has, finished, warnings } = await follow({
      inputs: [bytesInput("cell.json", fixture("cellar/0x7F7F0100.json"))],
    });
    writeFileSync(log, Buffer.alloc(100_000, 1));
    await until(() => expect(warnings.join()).toContain("not in a format"));
    writeFileSync(log, lines(0, 1));
    await has({ events: 3 });
    expect(await (await finished()).geometry()).toHaveLength(1);
  });

  it("overwrites nothing, and leaves no file if nothing came", async () => {
    const { path, close } = await follow();
    await expect(LiveSession.start({ feed: socketFeed(), path, warn: () => {} })).rejects.toThrow(
      "exists already",
    );
    await close();
    expect(existsSync(path)).toBe(false);
  });
});

describe("a pipe", () => {
  it("tells of a bad line at once, and finishes the recording at its end", async () => {
    const pipe = new PassThrough();
    const { has, finished, warnings } = await record(pipeFeed(pipe));
    pipe.write(`${lines(0, 0)}oops\n`);
    await has({ events: 1, skipped: 1, ended: false });
    expect(warnings).toEqual([expect.stringMatching(/standard input.*line 2: not a JSON object/)]);
    pipe.end(lines(1, 1));
    await has({ events: 2, ended: true, failure: null });
    expect((await finished()).frames).toBe(2);
  });

  it("gives the recording the name that is in its address, from its first event to its end", async () => {
    const pipe = new PassThrough();
    const {
      has,
      finished,
      path,
      recordingUrl = "",
    } = await record(pipeFeed(pipe), { options: { client: "openac" } });
    pipe.write(lines(0, 0));
    await has({ events: 1 });
    const expected = { liveSession: liveSessionIn(recordingUrl), options: { client: "openac" } };
    expect(expected.liveSession).toHaveLength(8);
    expect((await openRecording(readFileSync(path))).manifest).toMatchObject(expected);
    expect((await finished()).manifest).toMatchObject(expected);
  });

  it("keeps what it has when the disk fills, and does not hold up the client", async () => {
    const pipe = new PassThrough();
    const { has, path } = await record(pipeFeed(pipe));
    pipe.write(lines(0, 4));
    await has({ events: 5 });
    const full = Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
    vi.mocked(writeFileSync).mockImplementationOnce(() => {
      throw full;
    });
    pipe.write(lines(5, 9));
    await has({ ended: true, failure: expect.stringContaining("the disk is full") });
    await new Promise((resolve) => pipe.write(Buffer.alloc(1 << 20), resolve));
    expect((await openRecording(readFileSync(path))).frames).toBe(5);
  });
});

describe("a disk that fills in the middle of a write", () => {
  it.for([0, 300, 1500, 60_000, 150_000])(
    "reports the events that the file holds, with room for %i bytes",
    async (room) => {
      const { writeFileSync: write } = await vi.importActual<typeof import("node:fs")>("node:fs");
      let left = room;
      vi.mocked(writeFileSync).mockImplementation((file, bytes) => {
        if (typeof file !== "number") return write(file, bytes);
        write(file, (bytes as Uint8Array).subarray(0, left));
        left -= (bytes as Uint8Array).length;
        if (left < 0) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
      });
      onTestFinished(() => void vi.mocked(writeFileSync).mockReset());
      const pipe = new PassThrough();
      const { has, live, path } = await record(pipeFeed(pipe));
      for (let frame = 0; frame < 2000; frame++)
        pipe.write(lines(frame, frame, randomBytes(200).toString("hex")));
      await has({ ended: true, failure: expect.stringContaining("the disk is full") });
      await live.close();
      const held = existsSync(path) ? (await openRecording(readFileSync(path))).eventCount : 0;
      expect(live.status.events).toBe(held);
      expect(existsSync(path)).toBe(room > 10_000);
      expect(held).toBeLessThan(2000);
    },
  );
});

describe("a WebSocket", () => {
  it("takes one client at a time, and carries on across its reconnect", async () => {
    const { url, has, finished } = await record(socketFeed());
    const first = await socketTo(url + LIVE_PATHS.events);
    first.socket.send(lines(0, 0).trim());
    for (const part of [lines(1, 1).slice(0, 30), lines(1, 1).slice(30)])
      first.socket.send(Buffer.from(part));
    expect((await (await socketTo(url + LIVE_PATHS.events)).closed)[1]).toContain("Another client");
    first.socket.close();
    await first.closed;
    await has({ events: 2 });
    (await socketTo(url + LIVE_PATHS.events)).socket.send(lines(2, 3));
    await has({ events: 4, restarts: 0, skipped: 0 });
    expect((await (await finished()).worldAt(toFrame(3))).entities.size).toBe(4);
  });

  it("tells a client why it is turned away, and waits for the next", async () => {
    const { url, has } = await record(socketFeed());
    const newer = await socketTo(url + LIVE_PATHS.events);
    newer.socket.send(HEADER.replace('"version":1', '"version":99'));
    expect(await newer.closed).toEqual([1007, expect.stringContaining("version 99")]);
    (await socketTo(url + LIVE_PATHS.events)).socket.send(lines(0, 0));
    await has({ events: 1 });
  });

  it.for(Object.values(LIVE_PATHS))("refuses a foreign Host or Origin at %s", async (path) => {
    const { url } = await record(socketFeed());
    await expect(socketTo(url + path, { origin: "https://other.example" })).rejects.toThrow("403");
    await expect(socketTo(url + path, { headers: { Host: "other.example" } })).rejects.toThrow("403");
    await socketTo(url + path, { origin: new URL(url).origin });
  });

  it("is there only when it was asked for", async () => {
    await expect(socketTo((await follow()).url + LIVE_PATHS.events)).rejects.toThrow("404");
  });
});

describe("a page that watches", () => {
  it("has no gap or repeat after being away", async () => {
    const pipe = new PassThrough();
    const { url, recordingUrl = "", has, live } = await record(pipeFeed(pipe));
    pipe.write(lines(0, 9));
    await has({ events: 10 });
    const seen = await openRecording(await urlSource(recordingUrl, { growing: true }), { growing: true });
    expect(seen).toMatchObject({ frames: 10, warnings: [] });
    for (const last of [19, 29]) {
      pipe.write(lines(last - 9, last));
      await has({ events: last + 1 });
    }
    const { messages } = await socketTo(url + LIVE_PATHS.status);
    await until(() => expect(messages).toEqual([JSON.stringify(live.status)]));
    await seen.refresh();
    expect(await story(seen)).toEqual(await story((await imported("all", lines(0, 29))).recording));
  });

  it("has nothing queued for it while it is stuck, and then gets the newest", async () => {
    const pipe = new PassThrough();
    const { has, live } = await record(pipeFeed(pipe));
    const sends: [string, () => void][] = [];
    const stuck = { send: (text: string, done: () => void) => sends.push([text, done]), on: () => {} };
    createWatchers(live).add(stuck as unknown as WebSocket);
    for (const frame of [0, 1, 2]) {
      pipe.write(lines(frame, frame));
      await has({ events: frame + 1 });
    }
    expect(sends).toHaveLength(1);
    sends[0]?.[1]();
    expect(sends.map(([text]) => JSON.parse(text).events)).toEqual([0, 3]);
  });
});
