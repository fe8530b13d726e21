// Each note is an object of its own, so servers never rewrite a shared list and none can lose another's note.
// A deleted note leaves its id, by which a browser that still has a copy knows to drop it.
import { mergeNotes, type Note } from "@dreamscope/evidence";
import type { SharedNotes } from "@dreamscope/workbench";
import { LRUCache } from "lru-cache";
import type { Store } from "../storage/store";
import { hashOf, loadAll } from "./documents";

export type NoteState = Note | { readonly deleted: string };

/** Release 0.1.0 stored no time, and its notes count as older than any edit. */
type StoredNote = NoteState & { readonly editedAt?: number };

/** An edit made `now` replaces whatever is held, and one of `unknown` time replaces nothing. */
type EditTime = number | "now" | "unknown";

/** All of a recording's notes, ready to send. */
interface Listing {
  readonly json: string;
  /** Of the content, so that every server gives the same. */
  readonly etag: string;
}

const CACHE = {
  maxSize: 64 << 20,
  /** A file that is overwritten in place, as by restoring a backup, does not change its folder's version. */
  ttl: 10 * 60_000,
};

const folderOf = (recording: string): string => `notes/${recording}/`;

function parse(json: string): { state: NoteState; editedAt: number } {
  const { editedAt = 0, ...state } = JSON.parse(json) as StoredNote;
  return { state, editedAt };
}

export class NoteStore {
  private readonly listings = new LRUCache<string, Listing & { readonly version: string }>({
    ...CACHE,
    sizeCalculation: ({ json }) => json.length,
  });

  constructor(private readonly store: Store) {}

  async list(recording: string): Promise<Listing> {
    // Taken first, so that a write during the reading makes the next caller read again.
    const version = await this.store.versionOf(folderOf(recording));
    const cached = this.listings.get(recording);
    if (cached && cached.version === version) return cached;
    const listing = await this.read(recording);
    if (version !== undefined) this.listings.set(recording, { ...listing, version });
    return listing;
  }

  /** Says whether the library has this state now, which it has not if it holds a later edit. */
  async write(recording: string, state: NoteState, time: EditTime): Promise<boolean> {
    const key = `${folderOf(recording)}${hashOf("id" in state ? state.id : state.deleted)}.json`;
    let accepted = false;
    await this.store.update(key, (json) => {
      const held = json === undefined ? undefined : parse(json);
      const editedAt =
        time === "unknown" ? 0 : time === "now" ? Math.max(Date.now(), held?.editedAt ?? 0) : time;
      const isLater = !held || (time !== "unknown" && editedAt >= held.editedAt);
      accepted = isLater || JSON.stringify(held.state) === JSON.stringify(state);
      return isLater ? JSON.stringify({ ...state, editedAt } satisfies StoredNote) : undefined;
    });
    this.listings.delete(recording);
    return accepted;
  }

  private async read(recording: string): Promise<Listing> {
    const keys = (await this.store.list(folderOf(recording))).sort();
    const all = (await loadAll(keys, this.store.get)).map((json) => parse(json).state);
    const notes = all.filter((each) => "id" in each);
    const deleted = all.flatMap((each) => ("deleted" in each ? each.deleted : []));
    const json = JSON.stringify({ notes: mergeNotes(notes, []), deleted } satisfies SharedNotes);
    return { json, etag: `"${hashOf(json)}"` };
  }
}
