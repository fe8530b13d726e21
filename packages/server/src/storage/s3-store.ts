import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { tmpdir } from "node:os";
import {
  GetObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2Output,
  PutObjectCommand,
  type PutObjectCommandInput,
} from "@aws-sdk/client-s3";
import { InputError } from "@dreamscope/core";
import { createClient, type Environment, notS3, withRetries } from "./s3-client";
import { type Store, storeUnreachable, type UploadedFile } from "./store";

const PLACE = /^s3:\/\/([a-z0-9][a-z0-9.-]*)((?:\/[\w-][\w.-]*)*)\/?$/;
const SMALL_REQUEST = { requestTimeout: 10_000 };
/** One writer wins each round, so this many can write one key at once. */
const UPDATE_ROUNDS = 20;

/** A proxy's sign-in page comes with status 200 too, but without the field that S3 always sends. */
function withField<Answer>(answer: Answer, field: keyof Answer): Answer {
  if (answer[field] === undefined) throw notS3();
  return answer;
}

export function s3Store(url: string, env: Environment): Store {
  const [, Bucket, folder = ""] = url.match(PLACE) ?? [];
  if (!Bucket) throw new InputError("expected s3://BUCKET or s3://BUCKET/FOLDER", { file: url });
  const prefix = folder && `${folder.slice(1)}/`;
  const client = createClient(url, env);
  const object = (key: string) => ({ Bucket, Key: prefix + key });

  const listPage = (under: string, page: { MaxKeys?: number; ContinuationToken?: string }) =>
    withRetries(async () => {
      const command = new ListObjectsV2Command({ Bucket, Prefix: prefix + under, ...page });
      return withField(await client.send(command, SMALL_REQUEST), "IsTruncated");
    });

  async function listObjects(under: string): Promise<NonNullable<ListObjectsV2Output["Contents"]>> {
    const pages = [await listPage(under, {})];
    while (pages.at(-1)?.NextContinuationToken)
      pages.push(await listPage(under, { ContinuationToken: pages.at(-1)?.NextContinuationToken }));
    return pages.flatMap((page) => page?.Contents ?? []);
  }

  const getText = (key: string) =>
    withRetries(async () => {
      const answer = await client.send(new GetObjectCommand(object(key)), SMALL_REQUEST);
      return withField({ text: await answer.Body?.transformToString(), etag: answer.ETag }, "etag");
    }, ["NoSuchKey"]);

  /** Says whether the condition held. */
  async function putText(
    key: string,
    Body: string,
    condition: Pick<PutObjectCommandInput, "IfMatch" | "IfNoneMatch">,
  ): Promise<boolean> {
    const put = async (headers: typeof condition) =>
      withField(
        await client.send(new PutObjectCommand({ ...object(key), Body, ...headers }), SMALL_REQUEST),
        "ETag",
      );
    // A store that has only If-None-Match can still keep notes.
    const withoutIfMatch = (error: Error) =>
      condition.IfMatch && error.name === "NotImplemented" ? put({}) : Promise.reject(error);
    return (
      (await withRetries(() => put(condition).catch(withoutIfMatch), ["PreconditionFailed"])) !== undefined
    );
  }

  async function sendFile(key: string, { path, bytes, sha256 }: UploadedFile): Promise<void> {
    const abort = new AbortController();
    const Body = createReadStream(path).on("error", (error) => abort.abort(error));
    const command = new PutObjectCommand({ ...object(key), Body, ContentLength: bytes });
    // The store checks what it receives against this hash.
    command.middlewareStack.add(
      (next) => (args) => {
        (args.request as { headers: Record<string, string> }).headers["x-amz-content-sha256"] = sha256;
        return next(args);
      },
      { step: "build" },
    );
    try {
      withField(await client.send(command, { abortSignal: abort.signal }), "ETag");
    } finally {
      Body.destroy();
    }
  }

  return {
    name: url,
    uploadFolder: tmpdir(),
    check: async () => void (await listPage("entries/", { MaxKeys: 1 })),
    putFile: (key, file) => withRetries(() => sendFile(key, file)),
    read: (key, offset, length) =>
      withRetries(async () => {
        const command = new GetObjectCommand({
          ...object(key),
          Range: `bytes=${offset}-${offset + length - 1}`,
        });
        return withField(await client.send(command, SMALL_REQUEST), "ETag").Body?.transformToWebStream();
      }, ["NoSuchKey"]),
    get: async (key) => (await getText(key))?.text,
    create: (key, text) => putText(key, text, { IfNoneMatch: "*" }),
    async update(key, change) {
      for (let round = 0; round < UPDATE_ROUNDS; round++) {
        const held = await getText(key);
        const text = change(held?.text);
        if (text === undefined) return;
        if (await putText(key, text, held ? { IfMatch: held.etag } : { IfNoneMatch: "*" })) return;
      }
      throw storeUnreachable("too many writes at once");
    },
    list: async (under) => (await listObjects(under)).map(({ Key = "" }) => Key.slice(prefix.length)),
    async versionOf(under) {
      const hash = createHash("sha256");
      for (const { Key, ETag } of await listObjects(under)) hash.update(`${Key} ${ETag}\n`);
      return hash.digest("hex");
    },
  };
}
