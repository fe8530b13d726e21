import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { DEFAULT_VIEW, EMPTY_LINK, linkUrl } from "@dreamscope/evidence";
import { openRecording, urlSource } from "@dreamscope/recording";
import { LibraryClient, unknownLinesOf } from "@dreamscope/workbench";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { remoteSource } from "../inputs";
import { readingHeaders } from "../library-access";
import { dreamscope, scratchFolder } from "../testing/run";
import { running, studioAt } from "../testing/running";

const at = scratchFolder();
const studio = studioAt(at("index.html"));
const TOKEN = { DREAMSCOPE_TOKEN: "sesame" };
const headers = { Authorization: "Bearer sesame" };
const run = (args: string[], env: Record<string, string> = TOKEN) => dreamscope(args, { cwd: at(), env });
const serve = (store: string) =>
  running(["serve", "--store", store, "--port", "0"], { cwd: at(), env: { ...studio, ...TOKEN } });

const probes = readFileSync(new URL("../../../../fixtures/inputs/probe.log", import.meta.url), "utf8");
writeFileSync(at("launch.log"), `[login] password=hunter2\n${probes}`);
afterEach(() => vi.unstubAllEnvs());

async function unknownLinesAt(url: string) {
  const found = [];
  for await (const line of unknownLinesOf(await openRecording(await urlSource(url.trim(), { headers }))))
    found.push(line);
  return found.join("\n");
}

it("will not serve beyond loopback without a token", async () => {
  const refused = await run(["serve", "--store", "never", "--host", "0.0.0.0"], {
    ...studio,
    DREAMSCOPE_TOKEN: "",
  });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a token") });
  expect(readdirSync(at())).not.toContain("never");
});

it("imports first, and uploads unknown lines only when told to", async () => {
  const { url } = await serve("lines");
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const push = ["push", "launch.log", "--to", url];
  const [plain, whole, wrong] = await Promise.all([
    run(push),
    run([...push, "--unknown-lines"]),
    run(push, { DREAMSCOPE_TOKEN: "no" }),
  ]);
  expect(wrong).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("is not its token") });
  expect(plain).toMatchObject({ status: 0, stderr: expect.stringMatching(/left out: .*hunter2/) });
  expect(await unknownLinesAt(whole.stdout)).toContain("hunter2");
  expect(await unknownLinesAt(plain.stdout)).toBe("");
  expect(await run(push)).toMatchObject({ stdout: plain.stdout, stderr: expect.stringContaining("already") });
});

it("shows every file's name before it is shared, and can leave them out", async () => {
  const { url } = await serve("names");
  const library = new LibraryClient(url, headers);
  writeFileSync(at("rowan-account.log"), probes);
  writeFileSync(at("rowan-diary.txt"), "Dear diary");
  const push = ["push", "rowan-account.log", "rowan-diary.txt", "--to", url];
  const preview = await run([...push, "--dry-run"]);
  expect(preview).toMatchObject({ status: 0, stdout: "" });
  expect(preview.stderr).toContain("file name: rowan-account.log\nfile name: rowan-diary.txt\n");
  expect((await library.search("")).total).toBe(0);
  const pushed = (await run([...push, "--no-file-names"])).stdout.trim();
  const { manifest } = await openRecording(await urlSource(pushed, { headers }));
  expect(manifest.sources).toMatchObject([{ name: "file 1" }]);
  expect(JSON.stringify([manifest, await library.search("")])).not.toContain("rowan");
});

it("asks a person at a terminal before it shares a file's name", async () => {
  const { url } = await serve("asked");
  const env = {
    ...TOKEN,
    NODE_OPTIONS: "--import=data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true",
  };
  async function nameAfter(file: string, text: string, input: string) {
    writeFileSync(at(file), text);
    const { stdout } = await dreamscope(["push", file, "--to", url], { cwd: at(), env, input });
    return (await openRecording(await urlSource(stdout.trim(), { headers }))).manifest.sources[0].name;
  }
  expect(await nameAfter("hazel.log", probes, "\n")).toBe("file 1");
  expect(await nameAfter("alder.log", probes + probes, "y\n")).toBe("alder.log");
});

it("verifies and opens a short link to a pushed recording", async () => {
  const { url } = await serve("links");
  const recording = (await run(["push", "launch.log", "--to", url])).stdout.trim();
  const link = linkUrl(
    { ...EMPTY_LINK, view: DEFAULT_VIEW, data: { id: recording.slice(-64), url: recording } },
    url,
  );
  const short = await new LibraryClient(url, headers).shorten(link);
  writeFileSync(at("review.md"), `See [${short}](${short}).\n\nAnd ${url}l/${"0".repeat(16)}.\n`);
  const env = { ...studio, ...TOKEN, DREAMSCOPE_LIBRARY: url };
  const [verified, opened] = await Promise.all([
    run(["verify", "review.md", "--json"], env),
    running(["open", short, "--no-browser", "--port", "0"], { cwd: at(), env }),
  ]);
  expect(verified.json().links).toMatchObject([
    { status: "verified", where: "review.md:1" },
    { status: "missing", where: "review.md:3", message: expect.stringContaining("no such link") },
  ]);
  const passedThrough = new URLSearchParams(new URL(opened.url).hash).get("url") ?? "";
  expect(new URL(passedThrough).origin).toBe(new URL(opened.url).origin);
  expect((await openRecording(await urlSource(passedThrough))).id).toBe(recording.slice(-64));
});

/** A host that notes each token that it is shown. */
async function host(redirectTo?: string) {
  const shown: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    shown.push(request.headers.authorization);
    response.writeHead(redirectTo ? 302 : 200, redirectTo ? { Location: redirectTo } : {}).end("bytes");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { shown, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

it("reads with the token only from the origin in DREAMSCOPE_LIBRARY, wherever that redirects", async () => {
  const stranger = await host();
  const library = await host(stranger.url);
  vi.stubEnv("DREAMSCOPE_TOKEN", "sesame");
  vi.stubEnv("DREAMSCOPE_LIBRARY", undefined);
  await remoteSource(library.url);
  vi.stubEnv("DREAMSCOPE_LIBRARY", `${library.url}some/path`);
  await remoteSource(library.url);
  await remoteSource(stranger.url);
  expect(library.shown).toEqual([undefined, "Bearer sesame"]);
  expect(stranger.shown).toEqual([undefined, undefined, undefined]);
  expect(readingHeaders(library.url.replace("http", "https"))).toEqual({});
});
