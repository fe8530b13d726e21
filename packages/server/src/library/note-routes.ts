import { noteSchema } from "@dreamscope/evidence";
import { z } from "zod";
import type { App, RequestContext } from "../http/app";
import { Refusal } from "../http/refusal";
import type { Store } from "../storage/store";
import { checked, jsonBody } from "./bodies";
import type { Catalogue } from "./catalogue";
import { type NoteState, NoteStore } from "./note-store";
import { RECORDING_ROUTE } from "./recording-routes";

/** An edit states its age in milliseconds and not its time, so a browser's clock need not be right. */
const editSchema = z.object({ age: z.coerce.number().min(0).optional() });

export function addNoteRoutes(app: App, catalogue: Catalogue, store: Store): void {
  const notes = new NoteStore(store);

  async function write(context: RequestContext, id: string, state: NoteState): Promise<Response> {
    const { age } = checked(context.req.query(), editSchema);
    const time = age === undefined ? "now" : Math.max(Date.now() - age, 0);
    const onlyIfNew = context.req.header("If-None-Match") === "*";
    await catalogue.entry(id);
    if (await notes.write(id, state, onlyIfNew ? "unknown" : time)) return context.json(state);
    if (onlyIfNew) throw new Refusal(412, "The library has another version of this note.");
    throw new Refusal(409, "The library has a later edit of this note.");
  }

  app.get(`${RECORDING_ROUTE}/notes`, async (context) => {
    const { json, etag } = await notes.list((await catalogue.entry(context.req.param("id"))).id);
    const headers = { ETag: etag, "Cache-Control": "private, no-cache" };
    // A proxy that compresses puts W/ before the tag.
    if (context.req.header("If-None-Match")?.includes(etag)) return context.body(null, 304, headers);
    return context.body(json, 200, { ...headers, "Content-Type": "application/json" });
  });

  app.put(`${RECORDING_ROUTE}/notes/:note`, async (context) => {
    const note = await jsonBody(context, noteSchema);
    if (note.id !== context.req.param("note"))
      throw new Refusal(400, "The note's id is not the one in its address.");
    return write(context, context.req.param("id"), note);
  });

  app.delete(`${RECORDING_ROUTE}/notes/:note`, (context) =>
    write(context, context.req.param("id"), { deleted: context.req.param("note") }),
  );
}
