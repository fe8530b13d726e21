import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import type { Guard } from "./guard";
import { Refusal, refusalOf } from "./refusal";

type Env = { Bindings: HttpBindings };
export type App = Hono<Env>;
export type RequestContext = Context<Env>;

/** The studio may fetch a recording from any URL that its user names, and may run nothing but its own code. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "media-src 'self' blob:",
  "worker-src 'self' blob:",
  "connect-src 'self' http: https: data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const SECURITY_HEADERS = new Map([
  ["Content-Security-Policy", CONTENT_POLICY],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
]);

/** What both servers start from: the guard, the security headers, and errors as `{ "error": "…" }`. */
export function createApp(guard: Guard, report: (message: string) => void): App {
  const app = new Hono<Env>();
  app.use(({ env: { incoming, outgoing } }, next) => {
    // Set on Node's response, since changing Hono's would copy every body through a web stream.
    outgoing.setHeaders(SECURITY_HEADERS);
    guard(incoming.headers.host, incoming.headers.origin);
    return next();
  });
  app.notFound(() => {
    throw new Refusal(404, "There is nothing at this address.");
  });
  app.onError((error, context) => {
    const { message, status, headers } = refusalOf(error, report);
    return context.json({ error: message }, status, headers);
  });
  return app;
}
