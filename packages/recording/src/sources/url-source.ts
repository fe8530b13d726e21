import { enforceLimit, InputError, messageOf } from "@dreamscope/core";
import { type ByteSource, blobSource } from "./source";

export interface UrlOptions {
  readonly headers?: Record<string, string>;
  /** The file is still being written, so its size is asked for each time. */
  readonly growing?: boolean;
  /** Milliseconds to wait before each further try of a request that failed. */
  readonly retryDelays?: readonly number[];
  /** Told of each failure that is followed by another try. */
  readonly onRetry?: (reason: string) => void;
}

const RETRY_DELAYS = [200, 800, 2000];
/** For the answer to begin, and for a range to arrive. A whole file may take as long as it needs. */
const TIMEOUT_MILLISECONDS = 30_000;
/** The first request also fetches the header. */
const HEAD_BYTES = 32 * 1024;

const isPassing = (status: number): boolean => status >= 500 || status === 408 || status === 429;

const ADVICE: Record<number, string> = {
  401: " It needs a token.",
  403: " If the URL is signed, it may have expired.",
};

/** A browser hides why a request to another origin failed, and CORS is the usual reason. */
function corsAdvice(url: URL): string {
  if (!("location" in globalThis) || location.origin === url.origin) return "";
  return (
    ` If ${url.origin} is up, it does not let this page read it (CORS): it must answer with` +
    ` "Access-Control-Allow-Origin: ${location.origin}" and allow the Range header.`
  );
}

class Remote {
  /** Without its query, which may hold a signature. */
  readonly file: string;
  private readonly parsed: URL;

  constructor(
    private readonly url: string,
    private readonly options: UrlOptions,
  ) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new InputError("not an http or https URL", { file: url });
    this.parsed = new URL(url);
    this.file = this.parsed.origin + this.parsed.pathname;
  }

  /** Tries again when the request or `take` fails, unless with an `InputError`. */
  async request<Result>(
    init: { method?: string; range?: string },
    take: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const delays = [...(this.options.retryDelays ?? RETRY_DELAYS)];
    for (;;) {
      try {
        return await this.attempt(init, take);
      } catch (error) {
        if (error instanceof InputError) throw error;
        const reason = this.explain(error);
        const delay = delays.shift();
        if (delay === undefined) throw new InputError(reason, { file: this.file });
        this.options.onRetry?.(reason);
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
  }

  private async attempt<Result>(
    { method, range }: { method?: string; range?: string },
    take: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const abort = new AbortController();
    const timer = setTimeout(
      () => abort.abort(new Error("the server did not answer in time")),
      TIMEOUT_MILLISECONDS,
    );
    try {
      const headers = { ...this.options.headers, ...(range && { Range: `bytes=${range}` }) };
      const response = await fetch(this.url, { method, headers, signal: abort.signal });
      if (response.status === 200) clearTimeout(timer);
      if (response.ok) return await take(response);
      await response.body?.cancel();
      const answer =
        response.status === 416
          ? "the file is empty, or has shrunk"
          : `the server answered ${response.status}`;
      if (isPassing(response.status)) throw new Error(answer);
      throw new InputError(`${answer}.${ADVICE[response.status] ?? ""}`, { file: this.file });
    } finally {
      clearTimeout(timer);
    }
  }

  private explain(error: unknown): string {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    return `could not be fetched: ${messageOf(cause)}.${error instanceof TypeError ? corsAdvice(this.parsed) : ""}`;
  }
}

const bodyOf = async (response: Response): Promise<Uint8Array> =>
  new Uint8Array(await response.arrayBuffer());

async function wholeFile(response: Response, file: string): Promise<ByteSource> {
  enforceLimit("fileBytes", Number(response.headers.get("Content-Length")), { file });
  return blobSource(await response.blob(), file);
}

/** Another origin's `Content-Range` is hidden unless it exposes it, but its `Content-Length` never is. */
async function sizeByHead(remote: Remote): Promise<number | undefined> {
  const length = await remote
    .request({ method: "HEAD" }, async (response) => response.headers.get("Content-Length"))
    .catch(() => null);
  return Number(length) || undefined;
}

/** Each is undefined where the host does not say, or hides it from this origin. */
function rangeOf(response: Response): { start?: number; total?: number } {
  const [, start, total] = response.headers.get("Content-Range")?.match(/(\d+)-\d+\/(\d*)/) ?? [];
  return { start: start ? Number(start) : undefined, total: Number(total) || undefined };
}

/** A file of another size may only have been appended to. If not, its bytes must not be taken for damage. */
async function refuseIfReplaced(remote: Remote, head: Uint8Array, shrunk: boolean): Promise<void> {
  const now = shrunk ? undefined : await remote.request({ range: `0-${head.length - 1}` }, bodyOf);
  if (now && head.every((byte, index) => byte === now[index])) return;
  throw new InputError("the file has changed since it was opened. Open it again.", { file: remote.file });
}

function rangedSource(remote: Remote, firstSize: number, head: Uint8Array, growing = false): ByteSource {
  let size = firstSize;
  let seenSize = firstSize;
  let whole: ByteSource | undefined;
  return {
    name: remote.file,
    async size() {
      const now = growing ? await sizeByHead(remote) : undefined;
      size = Math.max(size, now ?? 0);
      return size;
    },
    async read(offset, length) {
      const end = Math.min(offset + length, size);
      if (end <= offset || end <= head.length) return head.subarray(offset, end);
      if (whole) return whole.read(offset, length);
      return remote.request({ range: `${offset}-${end - 1}` }, async (response) => {
        if (response.status === 200) whole = await wholeFile(response, remote.file);
        const bytes = await (whole ? whole.read(offset, length) : bodyOf(response));
        const { start = offset, total = seenSize } = rangeOf(response);
        if (!growing && total !== seenSize) await refuseIfReplaced(remote, head, total < size);
        seenSize = total;
        if (start !== offset) throw new Error("the server sent another range than was asked for");
        if (bytes.length !== end - offset) throw new Error("the server sent a range of the wrong length");
        return bytes;
      });
    },
  };
}

/** Fetches ranges, or the whole file once from a host that has none. The URL is sent exactly as given. */
export async function urlSource(url: string, options: UrlOptions = {}): Promise<ByteSource> {
  const remote = new Remote(url, options);
  const first = await remote.request({ range: `0-${HEAD_BYTES - 1}` }, async (response) => {
    if (response.status !== 206) return wholeFile(response, remote.file);
    return { head: await bodyOf(response), size: rangeOf(response).total };
  });
  if (!("head" in first)) return first;
  const size = first.size ?? (first.head.length < HEAD_BYTES ? first.head.length : await sizeByHead(remote));
  if (size !== undefined) return rangedSource(remote, size, first.head, options.growing);
  return remote.request({}, (response) => wholeFile(response, remote.file));
}
