import { randomUUID } from "node:crypto";
import { LIVE_PATHS, type Opened } from "@dreamscope/workbench";
import type { WebSocket } from "ws";
import { type App, createApp } from "../http/app";
import { createGuard } from "../http/guard";
import { type Address, type Listening, LOOPBACK, listen } from "../http/listen";
import { rangedFrom, sendRange } from "../http/range";
import { acceptSockets } from "../http/sockets";
import { serveStudio } from "../http/studio";
import type { LiveSession } from "../live/live-session";
import { createWatchers } from "../live/watchers";
import { type GameFiles, serveGameData } from "./game-data-routes";

export interface LocalSettings extends Omit<Address, "host"> {
  /** The folder of the built studio. */
  readonly studio: string;
  /** The one recording that can be read, unless there is a live one. */
  readonly given?: Opened;
  /** Closing the server ends it. */
  readonly live?: LiveSession;
  readonly gameFiles?: GameFiles;
  readonly report: (message: string) => void;
}

export interface LocalServer extends Listening {
  readonly recordingUrl: string | undefined;
}

interface ServedRecording {
  readonly path: string;
  readonly source: Pick<Opened["source"], "size" | "read">;
}

function recordingToServe({ given, live }: LocalSettings): ServedRecording | undefined {
  if (live)
    return { path: live.status.path, source: { size: async () => live.file.size, read: live.file.read } };
  if (!given) return undefined;
  // With the hash in its address, an old link never gets another file of the same name.
  const key = (given.recording.id ?? randomUUID()).slice(0, 8);
  const name = given.source.name.replace(/.*[\\/]/s, "").replace(/(\.mcap)?$/, ".mcap");
  return { path: `recordings/${key}/${encodeURIComponent(name)}`, source: given.source };
}

/** The name at the end of the path is for people. */
function serveRecording(app: App, { path, source }: ServedRecording): void {
  app.get(`/${path.replace(/[^/]*$/, ":name")}`, async (context) =>
    sendRange(context, await rangedFrom(source), { "Cache-Control": "no-store" }),
  );
}

/** The server behind `dreamscope open`. */
export async function startLocalServer(settings: LocalSettings): Promise<LocalServer> {
  const { live, studio, report } = settings;
  const guard = createGuard({ host: LOOPBACK });
  const app = createApp(guard, report);
  const served = recordingToServe(settings);
  if (served) serveRecording(app, served);
  const gameData = settings.gameFiles && serveGameData(app, settings.gameFiles);
  await serveStudio(app, studio, {
    facts: { [live ? "live" : "recording"]: served?.path, "game-data": gameData },
  });

  const watchers = live && createWatchers(live);
  const routes = new Map<string, (socket: WebSocket) => void>();
  if (watchers) routes.set(LIVE_PATHS.status, watchers.add);
  if (live?.settings.feed.accept) routes.set(LIVE_PATHS.events, live.settings.feed.accept);

  const { url, server, close } = await listen(app, { ...settings, host: LOOPBACK });
  const endSockets = acceptSockets(server, guard, routes);
  return {
    url,
    recordingUrl: served && url + served.path,
    async close() {
      await live?.stop();
      await watchers?.closed();
      endSockets();
      await close();
      await live?.close();
    },
  };
}
