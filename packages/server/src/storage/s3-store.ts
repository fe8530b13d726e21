import { createReadStream } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "@dreamscope/core";
import { AwsClient } from "aws4fetch";
import { codeOf } from "./disk";
import { type Store, storeFull, storeUnreachable } from "./store";

type Environment = Readonly<Record<string, string | undefined>>;

interface Call {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  /** A function, so that a file can be sent again. */
  readonly body?: string | (() => AsyncIterable<Uint8Array>);
  /** Error codes that are an answer and no failure. */
  readonly expected?: readonly string[];
}

/** The most that S3 takes in one request. */
export const LARGEST_OBJECT = 5 * 2 ** 30;
const RETRY_WAITS_MS = [100, 500];
const ANSWER_MS = 10_000;

const tagsIn = (xml: string, tag: string): string[] =>
  [...xml.matchAll(new RegExp(`<${tag}>([^<]*)</${tag}>`, "g"))].map(([, text = ""]) =>
    text.replaceAll("&amp;", "&"),
  );

async function textOf(response: Response | undefined): Promise<string> {
  try {
    return (await response?.text()) ?? "";
  } catch {
    throw storeUnreachable("its answer was cut off");
  }
}

/** Keys come from the usual variables and nowhere else. */
function connect(url: string, env: Environment): { client: AwsClient; bucketUrl: string; prefix: string } {
  const [, bucket, folder = ""] = url.match(/^s3:\/\/([a-z0-9][a-z0-9.-]*)((?:\/[\w-][\w.-]*)*)\/?$/) ?? [];
  if (!bucket) throw new InputError("expected s3://BUCKET or s3://BUCKET/FOLDER", { file: url });
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey) {
    throw new InputError(
      "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and AWS_ENDPOINT_URL unless it is at AWS",
      {
        file: url,
      },
    );
  }
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || `https://s3.${region}.amazonaws.com`;
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new InputError(`its endpoint, ${endpoint}, is not an http or https URL`, { file: url });
  }
  const sessionToken = env.AWS_SESSION_TOKEN || undefined;
  return {
    client: new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: "s3" }),
    bucketUrl: `${endpoint.replace(/\/$/, "")}/${bucket}`,
    prefix: folder && `${folder.slice(1)}/`,
  };
}

export function s3Store(url: string, env: Environment): Store {
  const { client, bucketUrl, prefix } = connect(url, env);

  async function send(path: string, { method = "GET", headers, body }: Call): Promise<Response> {
    const signed = await client.sign(bucketUrl + path, { method, headers });
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(new Error("it did not answer in time")), ANSWER_MS);
    // A file takes as long as it takes, and the store some time over it afterwards.
    if (typeof body === "function") clearTimeout(timer);
    const request = {
      method,
      headers: signed.headers,
      body: typeof body === "function" ? body() : body,
      duplex: "half",
      // To follow a redirect, Node would keep a copy of the whole body.
      redirect: "error",
      signal: abort.signal,
    };
    return fetch(signed.url, request as RequestInit).finally(() => clearTimeout(timer));
  }

  /** Undefined for an expected error. */
  async function call(path: string, request: Call, waits = RETRY_WAITS_MS): Promise<Response | undefined> {
    const answer = await send(path, request).catch(
      (error: Error) => codeOf(error.cause ?? {}) ?? messageOf(error.cause ?? error),
    );
    if (typeof answer !== "string" && answer.ok) return answer;
    const status = typeof answer === "string" ? 503 : answer.status;
    const why =
      typeof answer === "string" ? answer : (tagsIn(await textOf(answer), "Code")[0] ?? `status ${status}`);
    if (request.expected?.includes(why)) return undefined;
    if (status === 507 || /QuotaExceeded/.test(why)) throw storeFull();
    // 409 is S3's answer to two conditional writes at once.
    if (waits.length === 0 || (status < 500 && status !== 409)) throw storeUnreachable(why);
    await sleep(waits[0]);
    return call(path, request, waits.slice(1));
  }

  const object = (key: string, request: Call): Promise<Response | undefined> =>
    call(`/${prefix}${key}`, request);

  async function listPage(folder: string, more: Record<string, string>): Promise<string> {
    return textOf(
      await call(`?${new URLSearchParams({ "list-type": "2", prefix: prefix + folder, ...more })}`, {}),
    );
  }

  return {
    name: url,
    spoolFolder: tmpdir(),
    check: async () => void (await listPage("entries/", { "max-keys": "1" })),
    async putFile(key, { path, bytes, sha256 }) {
      // The store checks what it receives against the hash too.
      const headers = { "Content-Length": String(bytes), "X-Amz-Content-Sha256": sha256 };
      await textOf(await object(key, { method: "PUT", headers, body: () => createReadStream(path) }));
    },
    async read(key, offset, length) {
      const headers = { Range: `bytes=${offset}-${offset + length - 1}` };
      return (await object(key, { headers, expected: ["NoSuchKey"] }))?.body ?? undefined;
    },
    async get(key) {
      const response = await object(key, { expected: ["NoSuchKey"] });
      return response && textOf(response);
    },
    put: async (key, body) => void (await textOf(await object(key, { method: "PUT", body }))),
    async create(key, body) {
      const headers = { "If-None-Match": "*" };
      const response = await object(key, { method: "PUT", headers, body, expected: ["PreconditionFailed"] });
      await textOf(response);
      return response !== undefined;
    },
    async list(folder) {
      const keys: string[] = [];
      for (let more: Record<string, string> | undefined = {}; more; ) {
        const page = await listPage(folder, more);
        keys.push(...tagsIn(page, "Key").map((key) => key.slice(prefix.length)));
        const [token] = tagsIn(page, "NextContinuationToken");
        more = token ? { "continuation-token": token } : undefined;
      }
      return keys;
    },
  };
}
