import { LIBRARY_API, type LibraryPage } from "@dreamscope/workbench";
import { z } from "zod";
import type { App } from "../http/app";
import { sendRange } from "../http/range";
import type { Store } from "../storage/store";
import { checked } from "./bodies";
import type { Catalogue } from "./catalogue";
import { inspectUpload } from "./inspect";
import { withUpload } from "./upload";

export const RECORDING_ROUTE = `/${LIBRARY_API}/recordings/:id{[0-9a-f]{64}}` as const;

const searchSchema = z.object({
  q: z.string().max(500).default(""),
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});

const uploadSchema = z.object({
  description: z.string().max(1000).optional(),
  unknownLines: z.literal("include").optional().transform(Boolean),
});

export function addRecordingRoutes(app: App, catalogue: Catalogue, store: Store, limit: number): void {
  app.get(`/${LIBRARY_API}/recordings`, async (context) => {
    const search = checked(context.req.query(), searchSchema);
    const found = await catalogue.search(search.q);
    const recordings = found.slice(search.offset, search.offset + search.limit);
    return context.json({ total: found.length, recordings } satisfies LibraryPage);
  });

  app.get(RECORDING_ROUTE, async (context) => {
    const entry = await catalogue.entry(context.req.param("id"));
    return sendRange(context, catalogue.file(entry), {
      ETag: `"${entry.sha256}"`,
      // A browser's cache would make concurrent ranges of one address wait for each other.
      "Cache-Control": "no-store",
      "Content-Disposition": `attachment; filename="${entry.id.slice(0, 12)}.mcap"`,
    });
  });

  app.put(RECORDING_ROUTE, (context) => {
    const { req, env } = context;
    const claims = {
      ...checked(req.query(), uploadSchema),
      id: req.param("id"),
      digest: req.header("Content-Digest"),
    };
    return withUpload(env.incoming, { folder: store.uploadFolder, limit }, async (file, source) => {
      const isNew = await catalogue.add(await inspectUpload(file, source, claims), file);
      return context.json(await catalogue.entry(claims.id), isNew ? 201 : 200);
    });
  });
}
