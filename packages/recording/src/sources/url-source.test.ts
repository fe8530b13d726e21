import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { joinBytes, toFrame } from "@dreamscope/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { openRecording, urlSource, writeRecording } from "../index";
import { eventsOf, manifestOf, relay, trueWorld } from "../testing/recordings";

const FRAMES = 60_000;
const events = relay(FRAMES);
const file = await writeRecording(events, manifestOf(), { chunkEvents: 2000, keyframeEvents: 2000 });
const AT_ONCE = { retryDelays: [0, 0] };
const MIDDLE = toFrame(31_000);
const middleWorld = trueWorld(events, MIDDLE);

type Answer = (request: IncomingMessage, response: ServerResponse) => void;

const ranged =
  (bytes: Uint8Array, { statesSize = true } = {}): Answer =>
  (request, response) => {
    const [from, to] = request.headers.range?.match(/\d+/g)?.map(Number) ?? [];
    if (from === undefined) return response.writeHead(200, { "Content-Length": bytes.length }).end(bytes);
    const body = bytes.subarray(from, to + 1);
    response
      .writeHead(
        206,
        statesSize ? { "Content-Range": `bytes ${from}-${from + body.length - 1}/${bytes.length}` } : {},
      )
      .end(body);
  };

/** Its `answer` can be changed, and `faults` are used first, one for each request. */
async function hostWith(answer: Answer) {
  const host = { answer, faults: [] as Answer[], requests: [] as IncomingMessage[], url: "", sent: () => 0 };
  const server = createServer((request, response) => {
    host.requests.push(request);
    (host.faults.shift() ?? host.answer)(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/run.mcap`;
  host.sent = () =>
    [...new Set(host.requests.map(({ socket }) => socket))].reduce(
      (sum, { bytesWritten }) => sum + bytesWritten,
      0,
    );
  return host;
}

const status =
  (code: number): Answer =>
  (_, response) =>
    response.writeHead(code).end();
const hangUp: Answer = (request) => request.socket.destroy();
const tooShort: Answer = (_, response) => response.writeHead(206).end("short");
const wrongRange: Answer = (request, response) => {
  const [from, to] = request.headers.range?.match(/\d+/g)?.map(Number) ?? [];
  request.headers.range = `bytes=0-${to - from}`;
  ranged(file)(request, response);
};

describe("a recording at a URL", () => {
  it.each([true, false])("is read by range, with Content-Range in sight: %s", async (statesSize) => {
    const host = await hostWith(ranged(file, { statesSize }));
    const recording = await openRecording(await urlSource(host.url));
    expect(await recording.worldAt(MIDDLE)).toEqual(middleWorld);
    expect(host.sent()).toBeLessThan(file.length / 3);
  });

  it("is fetched once from a host that ignores ranges", async () => {
    const host = await hostWith((_, response) => response.end(file));
    expect(await (await openRecording(await urlSource(host.url))).worldAt(MIDDLE)).toEqual(middleWorld);
    expect(host.requests).toHaveLength(1);
  });

  it("sends a signed query and headers as given, and keeps the query out of messages", async () => {
    const host = await hostWith(status(403));
    const query = "?X-Amz-Credential=a%2Fb&sig=c+d%3D";
    const refusal = await urlSource(host.url + query, { headers: { Authorization: "Bearer t" } }).catch(
      (error) => error,
    );
    expect(host.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
      [`/run.mcap${query}`, "Bearer t"],
    ]);
    expect(refusal.message).toBe(
      `${host.url}: the server answered 403. If the URL is signed, it may have expired.`,
    );
  });

  it.each([
    ["a few junk bytes", joinBytes([file, Uint8Array.of(1, 2, 3)])],
    ["much junk", joinBytes([file, new Uint8Array(80_000).fill(7)])],
    ["a cut", file.subarray(0, file.length >> 1)],
  ])("gives the same as from disk after %s", async (_, bytes) => {
    const host = await hostWith(ranged(bytes));
    const [fromDisk, fromUrl] = await Promise.all(
      [bytes, await urlSource(host.url)].map(async (source) => {
        const recording = await openRecording(source);
        const last = await eventsOf(recording, { from: recording.frames - 10 });
        return { id: recording.id, frames: recording.frames, warnings: recording.warnings, last };
      }),
    );
    expect(fromDisk.warnings).toHaveLength(1);
    expect(fromUrl).toEqual(fromDisk);
  });
});

describe.each([
  ["answers 503", status(503)],
  ["hangs up", hangUp],
  ["sends too little", tooShort],
  ["sends another range", wrongRange],
])("a host that %s", (_, fault) => {
  it("is asked again, and the caller is told", async () => {
    const host = await hostWith(ranged(file));
    const reasons: string[] = [];
    const recording = await openRecording(
      await urlSource(host.url, { ...AT_ONCE, onRetry: (reason) => reasons.push(reason) }),
    );
    host.faults.push(fault);
    expect(await recording.worldAt(MIDDLE)).toEqual(middleWorld);
    expect(reasons).toEqual([expect.stringContaining("could not be fetched")]);
  });

  it("is reported if it goes on, is not taken for damage, and is read once it recovers", async () => {
    const host = await hostWith(ranged(file));
    const recording = await openRecording(await urlSource(host.url, AT_ONCE));
    host.answer = fault;
    await expect(recording.worldAt(MIDDLE)).rejects.toThrow(`${host.url}: could not be fetched`);
    await expect(eventsOf(recording, { from: MIDDLE })).rejects.toThrow("could not be fetched");
    host.answer = ranged(file);
    expect(await recording.worldAt(MIDDLE)).toEqual(middleWorld);
    expect([recording.gaps, recording.warnings]).toEqual([[], []]);
  });
});

it("says so when the file is replaced while it is open, and does not call that damage", async () => {
  const host = await hostWith(ranged(file));
  const recording = await openRecording(await urlSource(host.url, AT_ONCE));
  host.answer = ranged(joinBytes([Uint8Array.of(0), file]));
  await expect(recording.worldAt(MIDDLE)).rejects.toThrow("has changed since it was opened");
  expect(recording.gaps).toEqual([]);
});

it.each(["file:///run.mcap", "run.mcap"])("refuses the address %s", async (url) => {
  await expect(urlSource(url)).rejects.toThrow("not an http or https URL");
});
