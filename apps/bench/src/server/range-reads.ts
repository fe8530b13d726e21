import { openAsBlob } from "node:fs";
import { connect } from "node:net";
import { blobSource, openRecording } from "@dreamscope/recording";
import { LibraryClient } from "@dreamscope/workbench";
import { crowdRecording } from "../crowd";
import type { Row, Settings } from "../section";
import { median } from "../statistics";
import { TOKEN, withSubject } from "./start-subject";

const READERS = 50;
/** What a scan of the index asks for, and about a compressed chunk. */
const RANGE_SIZES = [32 * 1024, 128 * 1024];
const ROUNDS = 5;
const AUTHORIZATION = { Authorization: `Bearer ${TOKEN}` };

/** Speaks HTTP over a bare socket, because Node's client would be the slower end. */
function readRanges(url: URL, starts: number[], length: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect(Number(url.port), url.hostname).on("error", reject);
    let owed: number | undefined;
    function ask(): void {
      const start = starts.pop();
      owed = undefined;
      if (start === undefined) socket.end(resolve);
      else {
        const headers = `Host: ${url.host}\r\nAuthorization: Bearer ${TOKEN}\r\nRange: bytes=${start}-${start + length - 1}`;
        socket.write(`GET ${url.pathname} HTTP/1.1\r\n${headers}\r\n\r\n`);
      }
    }
    socket.on("connect", ask).on("data", (bytes: Buffer) => {
      if (owed === undefined && bytes.toString("latin1", 9, 12) !== "206")
        reject(new Error(`${url} refused a range.`));
      owed = (owed ?? bytes.indexOf("\r\n\r\n") + 4 + length) - bytes.length;
      if (owed === 0) ask();
    });
  });
}

async function expectRightBytes(url: string, file: Blob): Promise<void> {
  const response = await fetch(url, { headers: { ...AUTHORIZATION, Range: "bytes=70000-199999" } });
  const [given, wanted] = await Promise.all([
    response.arrayBuffer(),
    file.slice(70_000, 200_000).arrayBuffer(),
  ]);
  if (!Buffer.from(given).equals(Buffer.from(wanted))) throw new Error(`${url} sent the wrong bytes.`);
}

async function compare(
  urls: [ours: string, bare: string],
  file: Blob,
  length: number,
  reads: number,
): Promise<Row> {
  await Promise.all(urls.map((url) => expectRightBytes(url, file)));
  const times = urls.map((): number[] => []);
  // They take turns, so that other load on the machine slows both.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, url] of urls.entries()) {
      const starts = Array.from({ length: reads }, (_, index) => (index * 7_368_787) % (file.size - length));
      const began = performance.now();
      await Promise.all(Array.from({ length: READERS }, () => readRanges(new URL(url), starts, length)));
      times[side]?.push(performance.now() - began);
    }
  }
  const [ours = Number.NaN, value = Number.NaN] = times.map(median);
  return {
    measure: `${reads.toLocaleString("en-US")} range reads of ${length / 1024} KiB by ${READERS} readers`,
    unit: "ms",
    ours,
    baseline: { name: "a bare Node static server", value },
    target: { timesAtMost: 2 },
  };
}

export async function rangeReadRows({ quick, small }: Settings, folder: string): Promise<Row[]> {
  const path = await crowdRecording(small);
  const file = await openAsBlob(path);
  const id = (await openRecording(blobSource(file))).id ?? "";
  return withSubject("library", folder, (ours) =>
    withSubject("bare", path, async (bare) => {
      const library = new LibraryClient(ours.url, AUTHORIZATION);
      await library.upload(id, { body: file });
      const rows: Row[] = [];
      for (const length of RANGE_SIZES) {
        rows.push(await compare([library.recordingUrl(id), bare.url], file, length, quick ? 2000 : 5000));
      }
      return rows;
    }),
  );
}
