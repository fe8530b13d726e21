import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { openRecording, urlSource } from "@dreamscope/recording";
import { expect, it, vi } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";
import { running, studioAt } from "../testing/running";

const at = scratchFolder();
const temporary = scratchFolder();
const options = { cwd: at(), env: studioAt(at("index.html")) };
const OPEN = ["open", "--no-browser", "--port", "0"];
const LOG = fileURLToPath(new URL("../../../../fixtures/inputs/probe.log", import.meta.url));
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000 });
// Windows cannot send another process a Ctrl-C.
const withSignals = it.skipIf(process.platform === "win32");

const servedBy = async (url: string) =>
  url + (await (await fetch(url)).text()).match(/content="([^"]*)"/)?.[1];

const markers = (count: number) =>
  Array.from(
    { length: count },
    (_, frame) => `{"type":"player","frame":${frame},"provenance":"recorded","guid":1}\n`,
  ).join("");

withSignals(
  "is the default; serves the import, not the raw file; outlives a missing browser; cleans up",
  async () => {
    const env = { ...options.env, TMPDIR: temporary(), BROWSER: "false", PATH: "", DISPLAY: "" };
    const { url, stop, stderr } = await running([LOG, "--port", "0"], { ...options, env });
    await until(() => expect(stderr()).toContain("No browser could be started"));
    const recording = await openRecording(await urlSource(await servedBy(url)));
    expect(recording.manifest.sources).toMatchObject([{ name: "probe.log" }]);

    const busy = await dreamscope(
      ["open", "--no-browser", "--listen", "-o", "busy.mcap", "--port", new URL(url).port],
      options,
    );
    expect(busy).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("the port is in use"),
    });
    expect(readdirSync(at())).not.toContain("busy.mcap");

    const leftovers = () => readdirSync(temporary()).filter((name) => name.endsWith(".part"));
    expect(leftovers()).toHaveLength(1);
    expect(await stop("SIGINT")).toBe(0);
    expect(leftovers()).toEqual([]);
  },
);

it("leaves a file that opens with what had arrived, when it is killed", async () => {
  const { url, child, stop } = await running([...OPEN, "-", "-o", "killed.mcap"], options);
  child.stdin.write(markers(500));
  const live = await servedBy(url);
  await until(async () => expect((await openRecording(await urlSource(live))).frames).toBe(500));
  await stop("SIGKILL");
  const recording = await openRecording(readFileSync(at("killed.mcap")));
  expect(recording).toMatchObject({ finished: false, frames: 500, eventCount: 500, gaps: [] });
});

withSignals("finishes a followed log's recording on Ctrl-C", async () => {
  const { stop, stderr } = await running([...OPEN, "--follow", "later.jsonl"], options);
  writeFileSync(at("later.jsonl"), markers(20));
  await until(() =>
    expect(readdirSync(at()).some((name) => /^live-/.test(name) && readFileSync(at(name)).length > 0)).toBe(
      true,
    ),
  );
  expect(await stop("SIGINT")).toBe(0);
  const [, file = ""] = stderr().match(/Wrote (.*live-\d{8}-\d{6}\.mcap): 20 events/) ?? [];
  expect(await openRecording(readFileSync(file))).toMatchObject({ finished: true, frames: 20, warnings: [] });
});

it("ends with an error when a pipe holds nothing that it reads", async () => {
  const ended = await dreamscope([...OPEN, "-"], { ...options, input: "Hello\n" });
  expect(ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("standard input: not in a format"),
  });
});

withSignals(
  "follows the newest session over a rotation and a late line, and opens it again afterwards",
  async () => {
    const folder = at("openac", "logs", "Coldeve", "Rowan", "2026-12-01 20-00-00");
    const log = `${folder}/client.log`;
    const created = (at: number) =>
      `[objects] t=${100 + at}.000 created 0x8000000${at} "Mite ${at}" inst=0 at 0xA9B40012, player at 0xA9B40013 9 m apart\n`;
    const latest = {
      ...options,
      env: { ...options.env, OPENAC_ROOT_DIR: at("openac"), OPENAC_DATA_DIR: "" },
    };
    const namesAt = async (url: string) => {
      const recording = await openRecording(await urlSource(await servedBy(url)));
      expect(recording.manifest.options.client).toBe("openac");
      return (await recording.directory()).entities.map(({ name }) => name).sort();
    };
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/session.json`, "{}");
    const live = await running([...OPEN, "--latest", "--follow", "-o", "latest.mcap"], latest);
    writeFileSync(log, created(1));
    renameSync(log, `${log}.1`);
    writeFileSync(log, created(3));
    await until(async () => expect(await namesAt(live.url)).toEqual(["Mite 1", "Mite 3"]));
    appendFileSync(`${log}.1`, created(2));
    await until(async () => expect(await namesAt(live.url)).toEqual(["Mite 1", "Mite 2", "Mite 3"]));
    expect(await live.stop("SIGINT")).toBe(0);
    expect(live.stderr()).toContain("OPENAC_POSITION_LOG=1");

    const again = await running([...OPEN, "--latest"], latest);
    expect(await namesAt(again.url)).toEqual(["Mite 1", "Mite 2", "Mite 3"]);
    expect(again.stderr()).toContain(folder);
    expect(again.stderr()).not.toContain("session.json");
  },
);
