// A recording exists once its entry does, and that is written last, so a failed upload shows nowhere. Two files
// can have one id, such as imports of one log under two names: the first to be entered stays for good.
import type { LibraryEntry } from "@dreamscope/workbench";
import type { Ranged } from "../http/range";
import { Refusal } from "../http/refusal";
import type { Store, UploadedFile } from "../storage/store";
import { loadAll } from "./documents";

export interface StoredEntry extends LibraryEntry {
  /** Entities' names and GUIDs, for the search. */
  readonly keywords: string;
}

interface CachedEntry {
  readonly entry: LibraryEntry;
  readonly text: string;
}

const entryKey = (id: string): string => `entries/${id}.json`;
const fileKey = ({ sha256 }: Pick<LibraryEntry, "sha256">): string => `recordings/${sha256}.mcap`;
const missing = (): Refusal => new Refusal(404, "The library has no such recording.");

function parseEntry(json: string): CachedEntry {
  const { keywords, ...entry } = JSON.parse(json) as StoredEntry;
  const sources = entry.sources.flatMap(({ name, format }) => [name, format]);
  const { title, description, provenances, uploadedAt } = entry;
  const parts = [title, description, uploadedAt.slice(0, 10), ...provenances, ...sources, keywords];
  return { entry, text: parts.join("\n").toLowerCase() };
}

/** A short run of hex would be found in the middle of most hashes. */
const matches = ({ entry, text }: CachedEntry, word: string): boolean =>
  text.includes(word) || (word.length >= 6 && entry.id.startsWith(word));

export class Catalogue {
  /** An entry never changes, so it is read once. */
  private readonly cache = new Map<string, CachedEntry>();

  constructor(private readonly store: Store) {}

  async entry(id: string): Promise<LibraryEntry> {
    const found = await this.load(entryKey(id));
    if (!found) throw missing();
    return found.entry;
  }

  file(entry: LibraryEntry): Ranged {
    const read: Ranged["read"] = async (offset, length) => {
      const body = await this.store.read(fileKey(entry), offset, length);
      if (body) return body;
      this.cache.delete(entryKey(entry.id));
      throw missing();
    };
    return { size: entry.bytes, read };
  }

  /** Says whether it was new. */
  async add(entry: StoredEntry, file: UploadedFile): Promise<boolean> {
    const key = entryKey(entry.id);
    this.cache.delete(key);
    if (await this.load(key)) return false;
    await this.store.putFile(fileKey(entry), file);
    return this.store.create(key, JSON.stringify(entry));
  }

  /** Those that have every word, newest first. */
  async search(query: string): Promise<LibraryEntry[]> {
    const keys = new Set(await this.store.list("entries/"));
    for (const key of this.cache.keys()) if (!keys.has(key)) this.cache.delete(key);
    const words = query.toLowerCase().split(/\s+/);
    return (await loadAll([...keys], (key) => this.load(key)))
      .filter((each) => words.every((word) => matches(each, word)))
      .map(({ entry }) => entry)
      .sort((a, b) => b.uploadedAt.localeCompare(a.uploadedAt) || a.id.localeCompare(b.id));
  }

  private async load(key: string): Promise<CachedEntry | undefined> {
    const json = this.cache.has(key) ? undefined : await this.store.get(key);
    if (json) this.cache.set(key, parseEntry(json));
    return this.cache.get(key);
  }
}
