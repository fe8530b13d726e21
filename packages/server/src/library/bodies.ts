import { describeIssue } from "@dreamscope/core";
import type { z } from "zod";
import type { RequestContext } from "../http/app";
import { Refusal } from "../http/refusal";

/** Room for the longest link that a browser opens. */
const LONGEST_BODY = 2 << 20;

export function checked<Value>(value: unknown, schema: z.ZodType<Value>): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Refusal(400, `The request cannot be read: ${describeIssue(parsed.error)}.`);
}

export async function jsonBody<Value>(context: RequestContext, schema: z.ZodType<Value>): Promise<Value> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  let json: unknown;
  try {
    for await (const chunk of context.env.incoming.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > LONGEST_BODY) throw new Refusal(413, "The request is over the limit of 2 MiB.");
      chunks.push(chunk);
    }
    json = JSON.parse(Buffer.concat(chunks).toString());
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(400, "The request's body is not JSON.");
  }
  return checked(json, schema);
}
