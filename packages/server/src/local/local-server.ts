import { randomUUID } from "node:crypto";
import type { Opened } from "@dreamscope/workbench";
import { createApp } from "../http/app";
import { createGuard } from "../http/guard";
import { type Address, type Listening, LOOPBACK, listen } from "../http/listen";
import { rangedFrom, sendRange } from "../http/range";
import { serveStudio } from "../http/studio";

export interface LocalSettings extends Omit<Address, "host"> {
  /** The folder of the built studio. */
  readonly studio: string;
  /** The one recording that can be read. */
  readonly given?: Opened;
  readonly report: (message: string) => void;
}

export interface LocalServer extends Listening {
  readonly recordingUrl: string | undefined;
}

/** With the hash in it, an old link never gets another file of the same name. */
function pathOf({ recording, source }: Opened): { key: string; path: string } {
  const key = (recording.id ?? randomUUID()).slice(0, 8);
  const name = source.name.replace(/.*[\\/]/s, "").replace(/(\.mcap)?$/, ".mcap");
  return { key, path: `recordings/${key}/${encodeURIComponent(name)}` };
}

/** The server behind `dreamscope open`. */
export async function startLocalServer(settings: LocalSettings): Promise<LocalServer> {
  const { given, studio, report } = settings;
  const app = createApp(createGuard({ host: LOOPBACK }), report);
  const served = given && { ...given, ...pathOf(given) };
  if (served) {
    app.get(`/recordings/${served.key}/:name`, async (context) =>
      sendRange(context, await rangedFrom(served.source), { "Cache-Control": "no-store" }),
    );
  }
  await serveStudio(app, studio, {
    facts: ({ req }) => ({
      start: served && new URLSearchParams({ url: new URL(`/${served.path}`, req.url).href }).toString(),
    }),
  });
  const { url, close } = await listen(app, { ...settings, host: LOOPBACK });
  return { url, close, recordingUrl: served && url + served.path };
}
