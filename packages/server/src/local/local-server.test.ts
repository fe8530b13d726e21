import { expect, it } from "vitest";
import { localServer } from "../testing/local";
import { HEADER, imported, lines } from "../testing/recordings";
import { send } from "../testing/requests";

const given = await imported('a "run" <1>.jsonl', HEADER + lines(0, 20));
const size = given.bytes.length;

it("serves the studio on loopback, with security headers, and tells it what to open", async () => {
  const { url, recordingUrl = "" } = await localServer({ given });
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const page = await send(url);
  expect(page.text).toContain(
    `<meta name="dreamscope-recording" content="${recordingUrl.slice(url.length)}"`,
  );
  const script = await send(`${url}assets/main.js`);
  expect(script.headers["content-type"]).toContain("javascript");
  for (const { headers } of [page, script, await send(`${url}nothing`)]) {
    expect(headers["content-security-policy"]).toContain("frame-ancestors 'none'");
    expect(headers["x-content-type-options"]).toBe("nosniff");
  }
});

it("serves no file that it was not given", async () => {
  const { url, recordingUrl = "" } = await localServer({ given });
  expect((await send(recordingUrl)).bytes).toEqual(given.bytes);
  const paths = [
    "/private.json",
    "/../private.json",
    "/%2e%2e/private.json",
    "/assets/..%2f..%2fprivate.json",
    "/..\\private.json",
  ];
  for (const path of [...paths, "/recordings/00000000/a.mcap"])
    expect((await send(url, { path })).status, path).toBeOneOf([400, 404]);
});

it.for([
  ["bytes=10-19", 206, 10, 20],
  ["bytes=10-", 206, 10, size],
  ["bytes=-5", 206, size - 5, size],
  ["bytes=0-99999999999999999999", 206, 0, size],
  ["bytes=9-3", 200, 0, size],
  ["bytes=0-1,4-5", 200, 0, size],
] as const)("answers %s", async ([Range, status, from, to]) => {
  const { recordingUrl = "" } = await localServer({ given });
  const answer = await send(recordingUrl, { headers: { Range } });
  expect(answer).toMatchObject({ status, bytes: given.bytes.subarray(from, to) });
  expect(answer.headers["content-range"]).toBe(
    status === 206 ? `bytes ${from}-${to - 1}/${size}` : undefined,
  );
});

it("tells the size to a HEAD, and to a range past the end", async () => {
  const { recordingUrl = "" } = await localServer({ given });
  expect((await send(recordingUrl, { method: "HEAD" })).headers["content-length"]).toBe(String(size));
  const past = await send(recordingUrl, { headers: { Range: `bytes=${size}-` } });
  expect(past).toMatchObject({ status: 416, headers: { "content-range": `bytes */${size}` } });
});

it("refuses a foreign Host or Origin", async () => {
  const { url, recordingUrl = "" } = await localServer({ given });
  for (const address of [url, recordingUrl]) {
    const status = async (headers: Record<string, string>) => (await send(address, { headers })).status;
    expect(await status({ Host: "localhost:8000", Origin: "http://localhost:8000" })).toBe(200);
    expect(await status({ Host: "other.example" })).toBe(403);
    expect(await status({ Origin: "https://other.example" })).toBe(403);
  }
});

it("says that a port is busy, or takes a later one if it may", async () => {
  const port = Number(new URL((await localServer()).url).port);
  await expect(localServer({ port })).rejects.toThrow(`127.0.0.1:${port}: the port is in use`);
  expect(Number(new URL((await localServer({ port, sparePorts: 20 })).url).port)).toBeGreaterThan(port);
});
