import { InputError } from "@dreamscope/core";
import { LIBRARY_API, type LibraryAbout } from "@dreamscope/workbench";
import { z } from "zod";
import { createApp } from "../http/app";
import { type Audience, createGuard, isLoopback } from "../http/guard";
import { type Address, type Listening, listen } from "../http/listen";
import { serveStudio } from "../http/studio";
import type { Store } from "../storage/store";
import { type AccessRules, createAccessControl } from "./access";
import { jsonBody } from "./bodies";
import { Catalogue } from "./catalogue";
import { addLinkRoutes } from "./link-routes";
import { addNoteRoutes } from "./note-routes";
import { addRecordingRoutes, RECORDING_ROUTE } from "./recording-routes";

export interface LibrarySettings extends Address, Audience, AccessRules {
  readonly store: Store;
  /** In bytes. */
  readonly uploadLimit: number;
  /** The folder of the built studio. Without it there are only the routes. */
  readonly studio?: string;
  readonly report: (message: string) => void;
}

/** A stated name means a proxy in front, which reaches beyond loopback as much as an address does. */
export function refuseIfExposed({ host, allowedHosts = [], token }: Audience & AccessRules): void {
  if (token || [host, ...allowedHosts].every(isLoopback)) return;
  throw new InputError("a library that can be reached beyond loopback needs a token: set DREAMSCOPE_TOKEN");
}

export async function startLibrary(settings: LibrarySettings): Promise<Listening> {
  refuseIfExposed(settings);
  const { store, uploadLimit, studio, report } = settings;
  const app = createApp(createGuard(settings), report);
  const accessControl = createAccessControl(settings);
  const catalogue = new Catalogue(store);

  app.get("/healthz", async (context) => {
    await store.check();
    return context.json({ ready: true });
  });
  app.get(`/${LIBRARY_API}`, (context) =>
    context.json({ access: accessControl.accessOf(context), uploadLimit } satisfies LibraryAbout),
  );
  app.post(`/${LIBRARY_API}/session`, async (context) => {
    accessControl.signIn(context, (await jsonBody(context, z.object({ token: z.string() }))).token);
    return context.json({ access: "write", uploadLimit } satisfies LibraryAbout);
  });
  app.delete(`/${LIBRARY_API}/session`, (context) => {
    accessControl.signOut(context);
    return context.json({});
  });
  // A person who clicks the URL that `push` printed wants to see the recording.
  app.get(RECORDING_ROUTE, (context, next) => {
    const wantsPage = studio && context.env.incoming.headers.accept?.startsWith("text/html");
    if (!wantsPage || context.req.query("download") !== undefined) return next();
    return Promise.resolve(context.redirect(`../../../?recording=${context.req.param("id")}`));
  });

  app.use(`/${LIBRARY_API}/*`, (context, next) => {
    accessControl.admit(context);
    return next();
  });
  addRecordingRoutes(app, catalogue, store, uploadLimit);
  addNoteRoutes(app, catalogue, store);
  addLinkRoutes(app, store);

  if (studio) {
    const facts = { library: settings.token ? "guarded" : "open" };
    await serveStudio(app, studio, { compress: true, facts });
  }
  const { url, close } = await listen(app, settings);
  return { url, close };
}
