import { openRecording } from "@dreamscope/recording";
import { startLocalServer } from "@dreamscope/server";
import type { Browser } from "@playwright/test";
import { fileSource } from "../node/file-source";
import type { Row } from "../section";
import { Tab } from "./tab";

export interface Setting {
  readonly browser: Browser;
  /** The folder of the built studio. */
  readonly studio: string;
}

export interface Visit {
  readonly tab: Tab;
  /** Opens the recording that is served, if there is one. */
  readonly url: string;
  readonly recordingUrl: string | undefined;
  /** Of the recording, up to a `Date.now()`. */
  readonly bytesServedBy: (time: number) => number;
}

/** Gives a fresh tab the studio, as `dreamscope open` serves it on the loopback address. */
export async function visit(
  { browser, studio }: Setting,
  recordingPath: string | undefined,
  measure: (visit: Visit) => Promise<Row[]>,
): Promise<Row[]> {
  const served: { time: number; bytes: number }[] = [];
  const file = recordingPath === undefined ? undefined : fileSource(recordingPath);
  const given = file && {
    recording: await openRecording(file),
    source: {
      ...file,
      async read(offset: number, length: number): Promise<Uint8Array> {
        const bytes = await file.read(offset, length);
        served.push({ time: Date.now(), bytes: bytes.length });
        return bytes;
      },
    },
  };
  const server = await startLocalServer({ port: 0, studio, given, report: console.error });
  const tab = await Tab.create(browser);
  try {
    return await measure({
      tab,
      url: server.url,
      recordingUrl: server.recordingUrl,
      bytesServedBy: (by) => served.reduce((sum, { time, bytes }) => (time <= by ? sum + bytes : sum), 0),
    });
  } finally {
    await tab.close().finally(() => server.close());
  }
}
