// Keys, region and mode are always stated, so the SDK never looks for them in a profile or at a metadata address.
import { S3Client, S3ServiceException } from "@aws-sdk/client-s3";
import { InputError, messageOf } from "@dreamscope/core";
import pRetry from "p-retry";
import { Refusal } from "../http/refusal";
import { codeOf } from "./disk";
import { storeFull, storeMisconfigured, storeUnreachable } from "./store";

export type Environment = Readonly<Record<string, string | undefined>>;

/** An upload or a slow reader's range takes any time, so only silence ends it. */
const SILENCE_MS = 300_000;
const CONNECT_MS = 10_000;
/** 409 is S3's answer to two conditional writes at once. */
const RETRIED_STATUSES = [408, 409, 429, 500, 502, 503, 504];
const WRONG_REGION = ["AuthorizationHeaderMalformed", "IllegalLocationConstraintException", "InvalidRegion"];
const EXPIRED_KEYS = ["ExpiredToken", "TokenRefreshRequired"];
const REFUSED_KEYS = ["InvalidToken", "InvalidTokenId", "InvalidAccessKeyId", "SignatureDoesNotMatch"];

const ignore = (): void => {};

export function createClient(url: string, env: Environment): S3Client {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey) {
    const advice =
      "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and AWS_ENDPOINT_URL unless it is at AWS";
    throw new InputError(advice, { file: url });
  }
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined;
  if (endpoint && !(/^https?:\/\//.test(endpoint) && URL.canParse(endpoint))) {
    throw new InputError(`its endpoint, ${endpoint}, is not an http or https URL`, { file: url });
  }
  // That warning is about the SDK's future versions, and the user can do nothing with it.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  // Each reader of a recording holds a connection, so a limit would let slow readers block the rest.
  const agent = { keepAlive: true, maxSockets: Number.POSITIVE_INFINITY };
  return new S3Client({
    credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined },
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
    defaultsMode: "standard",
    endpoint,
    ignoreConfiguredEndpointUrls: true,
    forcePathStyle: true,
    // The SDK cannot send a stream again, so `withRetries` does all retrying.
    maxAttempts: 1,
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    // Many other stores reject AWS's newer checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    expectContinueHeader: false,
    requestHandler: {
      connectionTimeout: CONNECT_MS,
      socketTimeout: SILENCE_MS,
      throwOnRequestTimeout: true,
      httpAgent: agent,
      httpsAgent: agent,
    },
  });
}

export const notS3 = (): Refusal =>
  storeMisconfigured("its endpoint does not answer as S3 does", "correct AWS_ENDPOINT_URL");

/** The SDK adds these to an error, even if the answer could not be parsed. */
type Failure = Error & Partial<Pick<S3ServiceException, "$metadata" | "$response">> & { Region?: string };

const statusOf = (error: Failure): number | undefined => error.$metadata?.httpStatusCode;

function isTemporary(error: Failure): boolean {
  const status = statusOf(error);
  if (error instanceof Refusal) return false;
  // Without a status, the connection failed. With a success, the answer was cut off or is not S3's.
  return (
    status === undefined ||
    status < 300 ||
    RETRIED_STATUSES.includes(status) ||
    error.name === "RequestTimeout"
  );
}

function refusalFor(error: Failure): Refusal {
  if (error instanceof Refusal) return error;
  const status = statusOf(error);
  const headers = error.$response?.headers ?? {};
  const named = error instanceof S3ServiceException && !error.name.startsWith("Unknown");
  const why = named ? error.name : (codeOf(error) ?? (status ? `status ${status}` : messageOf(error)));
  const region = error.Region ?? headers["x-amz-bucket-region"];
  if (status === 507 || why.includes("QuotaExceeded")) return storeFull();
  if (EXPIRED_KEYS.includes(why))
    return storeMisconfigured(`its token has expired: ${why}`, "set new AWS keys");
  if (REFUSED_KEYS.includes(why))
    return storeMisconfigured(`it refuses the keys: ${why}`, "set new AWS keys");
  if (why === "AccessDenied")
    return storeMisconfigured(why, "let the key list the bucket, and get and put objects");
  if (why === "NoSuchBucket") return storeMisconfigured(why, "create the bucket");
  if (region && (status === 301 || status === 307 || WRONG_REGION.includes(why)))
    return storeMisconfigured(`the bucket is in the region ${region}`, `set AWS_REGION=${region}`);
  if (status && status < 400 && !codeOf(error)) return notS3();
  return storeUnreachable(why);
}

/** Undefined if S3 answers with one of the `expected` error codes. Any other failure is a `Refusal`. */
export async function withRetries<Result>(
  request: () => Promise<Result>,
  expected: readonly string[] = [],
): Promise<Result | undefined> {
  try {
    return await pRetry(request, {
      retries: 3,
      minTimeout: 100,
      randomize: true,
      shouldRetry: ({ error }) => isTemporary(error),
    });
  } catch (error) {
    if (expected.includes((error as Error).name)) return undefined;
    throw refusalFor(error as Failure);
  }
}
