import { InputError, messageOf } from "@dreamscope/core";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** An error that the client is told of, in words meant for a person. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Anything unforeseen is the owner's to read, since it may name the server's paths. */
export function refusalOf(error: unknown, report: (message: string) => void): Refusal {
  if (error instanceof Refusal) {
    if (error.status >= 500) report(error.message);
    return error;
  }
  if (error instanceof InputError) return new Refusal(422, error.message);
  report(messageOf(error));
  return new Refusal(500, "The server failed. Its log says why.");
}
