/** What a live session tells the pages that watch it. The events themselves are read from its recording. */
export interface LiveStatus {
  /** The growing recording's address, from the server's root. No other session has it. */
  readonly path: string;
  /** Where the recording is on disk. */
  readonly file: string;
  readonly input: { readonly kind: "file" | "stdin" | "socket"; readonly name: string };
  readonly bytesRead: number;
  /** The recording's size: 0 until the first event is in it. */
  readonly bytesWritten: number;
  /** The events that are in the file, and not those still on their way to it. */
  readonly events: number;
  readonly restarts: number;
  /** How many records could not be read, and why the last could not. */
  readonly skipped: number;
  readonly problem: string | null;
  readonly ended: boolean;
  /** Why it ended, if not because its input did. */
  readonly failure: string | null;
}

export const LIVE_PATHS = { events: "live/events", status: "live/status" } as const;

/** The `liveSession` in the manifest of the recording that this address served. */
export const liveSessionIn = (url: string): string | undefined =>
  url.match(/\blive\/([0-9a-f]{8})\/[^/]*$/)?.[1];
