// The library's routes as `push` and the studio call them. The server answers with these types.
import { InputError, messageOf } from "@dreamscope/core";
import type { Note } from "@dreamscope/evidence";

export const LIBRARY_API = "api/v1";

/** What a caller may do, given the token that it has shown. */
export type Access = "write" | "read" | "none";

export interface LibraryAbout {
  readonly access: Access;
  readonly uploadLimit: number;
}

export interface LibraryEntry {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly uploadedAt: string;
  readonly bytes: number;
  /** Of the file, where `id` is of its content. */
  readonly sha256: string;
  readonly frames: number;
  readonly durationSeconds: number | null;
  readonly events: number;
  readonly entities: number;
  readonly provenances: readonly string[];
  readonly sources: readonly { readonly name: string; readonly format: string }[];
}

export interface LibraryPage {
  readonly total: number;
  readonly recordings: readonly LibraryEntry[];
}

export interface SharedNotes {
  readonly notes: readonly Note[];
  readonly deleted: readonly string[];
}

export interface UploadDetails {
  readonly description?: string;
  /** Says that the user has chosen to share the log lines with unknown tags. */
  readonly unknownLines?: boolean;
}

type Call = RequestInit & { readonly json?: unknown; readonly duplex?: "half" };

const RECORDING_URL = new RegExp(`^([^?#]*/)${LIBRARY_API}/recordings/([0-9a-f]{64})$`);
const SHORT_LINK = /^(https?:\/\/[^?#]*\/)l\/([0-9a-f]{16})$/;

/** The library and the recording that a URL names, if it has the form of a library's. */
export function parseRecordingUrl(url: string): { base: string; id: string } | undefined {
  const [, base, id] = url.match(RECORDING_URL) ?? [];
  return base && id ? { base, id } : undefined;
}

export function parseShortLink(url: string): { base: string; code: string } | undefined {
  const [, base, code] = url.match(SHORT_LINK) ?? [];
  return base && code ? { base, code } : undefined;
}

export class LibraryClient {
  readonly base: string;

  constructor(
    url: string,
    private readonly headers: Record<string, string> = {},
  ) {
    this.base = url.replace(/[?#].*/s, "").replace(/\/?$/, "/");
  }

  about(): Promise<LibraryAbout> {
    return this.call("");
  }

  /** For a browser, which is given a cookie. */
  signIn(token: string): Promise<LibraryAbout> {
    return this.call("/session", { method: "POST", json: { token } });
  }

  signOut(): Promise<unknown> {
    return this.call("/session", { method: "DELETE" });
  }

  search(words: string, offset = 0, signal?: AbortSignal): Promise<LibraryPage> {
    return this.call(`/recordings?${new URLSearchParams({ q: words, offset: String(offset) })}`, { signal });
  }

  recordingUrl(id: string): string {
    return `${this.base}${LIBRARY_API}/recordings/${id}`;
  }

  async find(id: string): Promise<LibraryEntry | undefined> {
    return (await this.search(id)).recordings.find((entry) => entry.id === id);
  }

  /** `request` holds the body, and whatever else its kind needs. */
  upload(
    id: string,
    request: Call,
    { description, unknownLines }: UploadDetails = {},
  ): Promise<LibraryEntry> {
    const query = new URLSearchParams({
      ...(description && { description }),
      ...(unknownLines && { unknownLines: "include" }),
    });
    return this.call(`/recordings/${id}?${query}`, { ...request, method: "PUT" });
  }

  notes(id: string): Promise<SharedNotes> {
    return this.call(`/recordings/${id}/notes`);
  }

  saveNote(id: string, note: Note): Promise<unknown> {
    return this.call(`/recordings/${id}/notes/${encodeURIComponent(note.id)}`, { method: "PUT", json: note });
  }

  deleteNote(id: string, noteId: string): Promise<unknown> {
    return this.call(`/recordings/${id}/notes/${encodeURIComponent(noteId)}`, { method: "DELETE" });
  }

  async shorten(link: string): Promise<string> {
    const { code } = await this.call<{ code: string }>("/links", { method: "POST", json: { link } });
    return `${this.base}l/${code}`;
  }

  /** The whole link, on the library's own studio. */
  async expand(code: string): Promise<string> {
    const { fragment } = await this.call<{ fragment: string }>(`/links/${encodeURIComponent(code)}`);
    return `${this.base}#${fragment}`;
  }

  private async call<Answer>(path: string, { json, ...request }: Call = {}): Promise<Answer> {
    const where = { file: this.base };
    const response = await fetch(this.base + LIBRARY_API + path, {
      // To follow a redirect, Node would keep a copy of the whole upload.
      redirect: "error",
      ...request,
      ...(json !== undefined && { body: JSON.stringify(json) }),
      headers: {
        ...this.headers,
        ...request.headers,
        ...(json !== undefined && { "Content-Type": "application/json" }),
      },
    }).catch((error: Error) => {
      if (request.signal?.aborted) throw error;
      throw new InputError(`the library cannot be reached: ${messageOf(error.cause ?? error)}`, where);
    });
    const answer = (await response.json().catch(() => undefined)) as
      | (Answer & { error?: unknown })
      | undefined;
    if (response.ok && answer) return answer;
    if (typeof answer?.error === "string" && response.status !== 404) throw new InputError(answer.error);
    const missing = typeof answer?.error === "string" && path !== "" ? answer.error : undefined;
    throw new InputError(
      missing ?? `it answered ${response.status}, and not as a Dreamscope library does`,
      where,
    );
  }
}
