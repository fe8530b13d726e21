import { once } from "node:events";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LIVE_PATHS, type LiveStatus } from "@dreamscope/workbench";
import { WebSocket } from "ws";
import { crowdLog } from "../node/event-log";
import { openFile } from "../node/file-source";
import type { Row, Settings } from "../section";
import { type Subject, withSubject } from "./start-subject";

const EVENTS_A_SECOND = 50_000;
/** The heap has found its size by this share of the run. */
const SETTLED = 1 / 3;
const NEWLINE = 10;

async function connect({ url }: Subject, path: string): Promise<WebSocket> {
  const socket = new WebSocket(url.replace("http", "ws") + path);
  // The server is killed at the end, with its sockets open.
  socket.on("error", () => undefined);
  await once(socket, "open");
  return socket;
}

/** Up to the end of its `count`th line, and how many lines that is. */
function takeLines(bytes: Buffer, count: number): [Buffer, number] {
  let lines = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
    if (++lines === count) return [bytes.subarray(0, at + 1), lines];
  }
  return [bytes, lines];
}

/** Plays the log over and over, each event when it is due, as a client that restarts at the end would. */
async function play(
  client: WebSocket,
  log: string,
  total: number,
  dueAt: (event: number) => number,
): Promise<void> {
  for (let sent = 0; sent < total; ) {
    // The header is a line and no event.
    sent--;
    for await (const slice of createReadStream(log, { highWaterMark: 1 << 18 })) {
      const [bytes, lines] = takeLines(slice, total - sent);
      sent += lines;
      await sleep(Math.max(dueAt(sent) - performance.now(), 0));
      await new Promise((resolve) => client.send(bytes, resolve));
      if (sent === total) break;
    }
  }
}

async function ingest(subject: Subject, log: string, seconds: number): Promise<Row[]> {
  const total = seconds * EVENTS_A_SECOND;
  const client = await connect(subject, LIVE_PATHS.events);
  const watcher = await connect(subject, LIVE_PATHS.status);
  (await connect(subject, LIVE_PATHS.status)).pause();

  const idle = await subject.usage();
  const start = performance.now();
  const dueAt = (event: number): number => start + (1000 * event) / EVENTS_A_SECOND;
  let saved = 0;
  let longestWait = 0;
  watcher.on("message", (json) => {
    const { events, restarts } = JSON.parse(String(json)) as LiveStatus;
    longestWait = Math.max(longestWait, performance.now() - dueAt(saved));
    saved = events - restarts;
  });
  const [early] = await Promise.all([
    sleep(1000 * seconds * SETTLED).then(subject.usage),
    play(client, log, total, dueAt),
  ]);
  while (saved < total) await once(watcher, "message", { signal: AbortSignal.timeout(30_000) });
  const late = await subject.usage();
  const what = `Live ingest of 50,000 events a second for ${seconds} s`;
  return [
    {
      measure: `${what}: longest wait for the disk`,
      unit: "ms",
      ours: longestWait,
      target: { atMost: 1000 },
    },
    { measure: `${what}: processor time`, unit: "ms", ours: late.time - idle.time },
    {
      measure: `${what}: memory at the end`,
      unit: "bytes",
      ours: late.memory,
      baseline: { name: `after ${Math.round(seconds * SETTLED)} s`, value: early.memory },
      target: { timesAtMost: 1.2 },
    },
  ];
}

export async function liveIngestRows({ quick, small }: Settings, folder: string): Promise<Row[]> {
  const log = await crowdLog(small);
  const seconds = quick ? 9 : 60;
  const rows = await withSubject("live", folder, (subject) => ingest(subject, log, seconds));
  const { eventCount } = await openFile(join(folder, "live.mcap"));
  if (eventCount < seconds * EVENTS_A_SECOND)
    throw new Error(`Only ${eventCount} live events reached the disk.`);
  return rows;
}
