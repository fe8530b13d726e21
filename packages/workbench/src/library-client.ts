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

interface EditConditions {
  /** Milliseconds since the user made the edit. The library refuses it if it has a later one. */
  readonly age?: number;
  readonly onlyIfNew?: boolean;
}

/** The library answered, and did not do what was asked. */
export class LibraryError extends InputError {
  constructor(
    readonly status: number,
    ...rest: ConstructorParameters<typeof InputError>
  ) {
    super(...rest);
  }
}

/** Edits are sent one at a time, so a request that hangs would hold up all the others. */
const NOTES_TIMEOUT_MS = 60_000;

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
  /** Called whenever the library asks for its token, as it does once the token has been changed. */
  onUnauthorised: (() => void) | undefined;
  private lastNotes: { id: string; etag: string; notes: SharedNotes } | undefined;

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

  /** Gives the same object again, without a download, for as long as the notes have not changed. */
  async notes(id: string): Promise<SharedNotes> {
    const path = `/recordings/${id}/notes`;
    const last = this.lastNotes?.id === id ? this.lastNotes : undefined;
    const response = await this.send(path, {
      headers: last && { "If-None-Match": last.etag },
      signal: AbortSignal.timeout(NOTES_TIMEOUT_MS),
    });
    if (last && response.status === 304) return last.notes;
    const notes = await this.read<SharedNotes>(path, response);
    const etag = response.headers.get("ETag");
    this.lastNotes = etag ? { id, etag, notes } : undefined;
    return notes;
  }

  saveNote(id: string, note: Note, conditions: EditConditions = {}): Promise<unknown> {
    return this.editNote(id, note.id, { method: "PUT", json: note }, conditions);
  }

  deleteNote(id: string, noteId: string, conditions: EditConditions = {}): Promise<unknown> {
    return this.editNote(id, noteId, { method: "DELETE" }, conditions);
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

  private editNote(
    id: string,
    noteId: string,
    request: Call,
    { age, onlyIfNew }: EditConditions,
  ): Promise<unknown> {
    const query = age === undefined ? "" : `?age=${age}`;
    return this.call(`/recordings/${id}/notes/${encodeURIComponent(noteId)}${query}`, {
      ...request,
      headers: onlyIfNew ? { "If-None-Match": "*" } : {},
      signal: AbortSignal.timeout(NOTES_TIMEOUT_MS),
    });
  }

  private async call<Answer>(path: string, request: Call = {}): Promise<Answer> {
    return this.read(path, await this.send(path, request));
  }

  private send(path: string, { json, ...request }: Call): Promise<Response> {
    return fetch(this.base + LIBRARY_API + path, {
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
      if (request.signal?.aborted && error.name !== "TimeoutError") throw error;
      throw new InputError(`the library cannot be reached: ${messageOf(error.cause ?? error)}`, {
        file: this.base,
      });
    });
  }

  private async read<Answer>(path: string, response: Response): Promise<Answer> {
    const { status } = response;
    const answer = (await response.json().catch(() => undefined)) as
      | (Answer & { error?: unknown })
      | undefined;
    if (response.ok && answer) return answer;
    // A wrong token at signing in is the form's to report.
    if (status === 401 && path !== "/session") this.onUnauthorised?.();
    const message = typeof answer?.error === "string" ? answer.error : undefined;
    if (message && status !== 404) throw new LibraryError(status, message);
    if (message && path !== "") throw new LibraryError(status, message, { file: this.base });
    throw new LibraryError(status, `it answered ${status}, and not as a Dreamscope library does`, {
      file: this.base,
    });
  }
}
