import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../testing/recordings";
import { openStore } from "./open-store";

type Answer = { status: number; body?: string; headers?: Record<string, string> };

const listing = (inner = ""): Answer => ({
  status: 200,
  body: `<ListBucketResult><IsTruncated>false</IsTruncated>${inner}</ListBucketResult>`,
});
const failure = (status: number, code: string, more = ""): Answer => ({
  status,
  body: `<Error><Code>${code}</Code><Message>Words</Message>${more}</Error>`,
});
const STORED = { status: 200, headers: { ETag: '"1"' } };

/** A stand-in for S3 on loopback, which gives the queued answers in order and repeats the last. */
async function mockS3(...answers: Answer[]) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    const { status, body, headers } = (answers.length > 1 ? answers.shift() : answers[0]) as Answer;
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { AWS_ACCESS_KEY_ID: "key", AWS_SECRET_ACCESS_KEY: "secret", AWS_ENDPOINT_URL: url };
  return { url, requests, open: (more = {}) => openStore("s3://bucket", { ...env, ...more }) };
}

it.for([
  { ...failure(301, "PermanentRedirect"), headers: { "x-amz-bucket-region": "eu-north-1" } },
  { status: 307, headers: { "x-amz-bucket-region": "eu-north-1" } },
  failure(400, "AuthorizationHeaderMalformed", "<Region>eu-north-1</Region>"),
])("names the region of a bucket that answers $status from another", async (answer) => {
  await expect((await mockS3(answer)).open()).rejects.toThrow("set AWS_REGION=eu-north-1");
});

it("does not blame the region for a refusal that merely names it", async () => {
  for (const answer of [failure(403, "AccessDenied"), failure(403, "AllAccessDisabled")]) {
    const { open } = await mockS3({ ...answer, headers: { "x-amz-bucket-region": "us-east-1" } });
    await expect(open()).rejects.toThrow(/store: (AccessDenied|AllAccessDisabled)/);
  }
});

it.for([
  failure(400, "RequestTimeout"),
  failure(429, "TooManyRequests"),
  { status: 429, body: "Slow down" },
  failure(503, "SlowDown"),
  { status: 502, body: "<html><body>Bad gateway<hr></body></html>" },
])("sends a whole file again after $status $body", async (answer) => {
  const { open, requests } = await mockS3(listing(), answer, STORED);
  const path = join(scratch(), "upload");
  writeFileSync(path, "bytes");
  const sha256 = createHash("sha256").update("bytes").digest("hex");
  await (await open()).putFile("recordings/a.mcap", { path, bytes: 5, sha256 });
  expect(requests.slice(1).map(({ body }) => body)).toEqual(["bytes", "bytes"]);
});

it("gives up on a store that stays busy, and at once on a request that is wrong", async () => {
  for (const [answer, sent] of [
    [failure(429, "SlowDown"), 4],
    [failure(400, "InvalidRequest"), 1],
  ] as const) {
    const { open, requests } = await mockS3(listing(), answer);
    await expect((await open()).get("a")).rejects.toThrow("is not available");
    expect(requests).toHaveLength(1 + sent);
  }
});

it.for(["<!doctype html><html><meta charset=utf-8><p>Sign in", "<html><body>Welcome</body></html>", ""])(
  "takes no web page for an answer: %s",
  async (body) => {
    const page = { status: 200, body, headers: { "Content-Type": "text/html" } };
    await expect((await mockS3(page)).open()).rejects.toThrow("does not answer as S3 does");
    const store = await (await mockS3(listing(), page)).open();
    const calls = [store.list("entries/"), store.get("a"), store.create("a", "text"), store.read("a", 0, 9)];
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow("does not answer as S3 does")));
  },
);

it("says that an expired token needs a restart", async () => {
  const { open, requests } = await mockS3(listing(), failure(400, "ExpiredToken"));
  const error = await (await open({ AWS_SESSION_TOKEN: "token" })).get("a").catch((error) => error);
  expect(error).toMatchObject({ status: 503, message: expect.stringMatching(/expired.*restart/) });
  expect(error.message).not.toContain("Try again");
  expect(requests.map(({ headers }) => headers["x-amz-security-token"])).toEqual(["token", "token"]);
});

it("reads escaped keys", async () => {
  const store = await (await mockS3(listing("<Contents><Key>a/&lt;&#233;&amp;</Key></Contents>"))).open();
  expect(await store.list("a/")).toEqual(["a/<é&"]);
});

it("updates an object on a store that lacks If-Match", async () => {
  const { open, requests } = await mockS3(
    listing(),
    { ...STORED, body: "a" },
    failure(501, "NotImplemented"),
    STORED,
  );
  await (await open()).update("note", (held) => `${held}b`);
  expect(requests.slice(2).map(({ headers, body }) => [headers["if-match"], body])).toEqual([
    ['"1"', "ab"],
    [undefined, "ab"],
  ]);
});

it("asks no metadata service, with keys or without", async () => {
  const metadata = await mockS3({ status: 404 });
  vi.stubEnv("AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.url);
  vi.stubEnv("AWS_CONTAINER_CREDENTIALS_FULL_URI", metadata.url);
  vi.stubEnv("AWS_DEFAULTS_MODE", "auto");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { open } = await mockS3(listing());
  await open();
  await expect(open({ AWS_ACCESS_KEY_ID: "" })).rejects.toThrow("set AWS_ACCESS_KEY_ID");
  expect(metadata.requests).toEqual([]);
});
