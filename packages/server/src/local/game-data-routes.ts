import { randomUUID } from "node:crypto";
import type { ByteSource } from "@dreamscope/recording";
import type { App } from "../http/app";
import { rangedFrom, sendRange } from "../http/range";
import { Refusal } from "../http/refusal";

export type GameFiles = Readonly<Record<"portal" | "cell", ByteSource>>;

/**
 * Offers the game's two data files by range, as `portal` and `cell` under the path that it returns. The path is
 * new for each run, and only the server's own page is told it.
 */
export function serveGameData(app: App, files: GameFiles): string {
  const folder = `game-data/${randomUUID()}/`;
  for (const kind of ["portal", "cell"] as const) {
    app.get(`/${folder}${kind}`, async (context) => {
      // A browser sends no `Origin` for an image, a script or a link that is followed, but it does send this.
      if ((context.req.header("Sec-Fetch-Site") ?? "same-origin") !== "same-origin")
        throw new Refusal(403, "The game's data is only for this server's own studio.");
      return sendRange(context, await rangedFrom(files[kind]), { "Cache-Control": "no-store" });
    });
  }
  return folder;
}
