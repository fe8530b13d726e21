import type { Note } from "@dreamscope/evidence";
import { openRecording } from "@dreamscope/recording";
import { LibraryClient } from "@dreamscope/workbench";
import { COMMAND } from "../programs";
import { withServer } from "../serve-studio";

/** What a library answered. A later version must answer the same from its folder, and may answer more. */
export interface LibraryFacts {
  readonly entries: readonly { readonly id: string }[];
  readonly notes: unknown;
  readonly shortLink: { readonly code: string; readonly fragment: string };
}

export async function libraryFacts(client: LibraryClient, code: string): Promise<LibraryFacts> {
  const { recordings } = await client.search("");
  const notes = await Promise.all(recordings.map(({ id }) => client.notes(id)));
  const fragment = new URL(await client.expand(code)).hash;
  return { entries: recordings, notes, shortLink: { code, fragment } };
}

/** Fills a library's folder with a recording, its notes, a deleted note and a short link. */
export function fillLibrary(
  folder: string,
  recording: Uint8Array,
  notes: readonly Note[],
  link: string,
): Promise<LibraryFacts> {
  return withServer(COMMAND, ["serve", "--store", folder], async (url) => {
    const client = new LibraryClient(url);
    const id = (await openRecording(recording)).id ?? "";
    await client.upload(id, { body: new Uint8Array(recording) }, { description: "A runner at 96 m" });
    for (const note of [...notes, { id: "gone", text: "Deleted" }]) await client.saveNote(id, note);
    await client.deleteNote(id, "gone");
    return libraryFacts(client, (await client.shorten(link)).replace(/.*\//, ""));
  });
}
