// Each note is an object of its own, so servers never rewrite a shared list and none can lose another's note.
// A deleted note leaves its id, by which a browser that still has a copy knows to drop it.
import { mergeNotes, type Note, noteSchema } from "@dreamscope/evidence";
import type { SharedNotes } from "@dreamscope/workbench";
import type { App } from "../http/app";
import { Refusal } from "../http/refusal";
import type { Store } from "../storage/store";
import { jsonBody } from "./bodies";
import type { Catalogue } from "./catalogue";
import { hashOf, loadAll } from "./documents";
import { RECORDING_ROUTE } from "./recording-routes";

type Stored = Note | { readonly deleted: string };

export function addNoteRoutes(app: App, catalogue: Catalogue, store: Store): void {
  const folderOf = async (id: string): Promise<string> => `notes/${(await catalogue.entry(id)).id}/`;

  async function write({ id, note }: { id: string; note: string }, stored: Stored): Promise<Stored> {
    await store.put(`${await folderOf(id)}${hashOf(note)}.json`, JSON.stringify(stored));
    return stored;
  }

  app.get(`${RECORDING_ROUTE}/notes`, async (context) => {
    const keys = await store.list(await folderOf(context.req.param("id")));
    const all = (await loadAll(keys, store.get)).map((json) => JSON.parse(json) as Stored);
    return context.json({
      notes: mergeNotes(
        all.filter((each) => "id" in each),
        [],
      ),
      deleted: all.flatMap((each) => ("deleted" in each ? each.deleted : [])),
    } satisfies SharedNotes);
  });

  app.put(`${RECORDING_ROUTE}/notes/:note`, async (context) => {
    const note = await jsonBody(context, noteSchema);
    if (note.id !== context.req.param("note"))
      throw new Refusal(400, "The note's id is not the one in its address.");
    return context.json(await write(context.req.param(), note));
  });

  app.delete(`${RECORDING_ROUTE}/notes/:note`, async (context) =>
    context.json(await write(context.req.param(), { deleted: context.req.param("note") })),
  );
}
