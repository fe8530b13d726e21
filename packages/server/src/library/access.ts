// A script shows the token itself. A browser trades it for a cookie, which its worker's range reads carry too and
// no script can read. The cookie is derived from the token, so every server of one library takes it.
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { Access } from "@dreamscope/workbench";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { RequestContext } from "../http/app";
import { Refusal } from "../http/refusal";

export interface AccessRules {
  readonly token?: string;
  /** Reading needs no token. */
  readonly publicRead?: boolean;
}

const COOKIE_SECONDS = 30 * 24 * 3600;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
const same = (given: string | undefined, wanted: Buffer): boolean =>
  given !== undefined && timingSafeEqual(digest(given), wanted);

const unauthorised = (message: string): Refusal =>
  new Refusal(401, message, { "WWW-Authenticate": "Bearer" });

export interface AccessControl {
  accessOf(context: RequestContext): Access;
  /** Throws unless the request may do what its method says. */
  admit(context: RequestContext): void;
  signIn(context: RequestContext, token: string): void;
  signOut(context: RequestContext): void;
}

export function createAccessControl({ token, publicRead }: AccessRules): AccessControl {
  const derive = (purpose: string): string =>
    createHmac("sha256", token ?? "")
      .update(purpose)
      .digest("hex");
  const pass = derive("browser pass");
  // Cookies do not tell ports apart, so two libraries on one host need two names.
  const cookie = `dreamscope-${derive("cookie name").slice(0, 4)}`;
  const wanted = { token: digest(token ?? ""), pass: digest(pass) };

  function accessOf(context: RequestContext): Access {
    if (!token) return "write";
    const bearer = context.env.incoming.headers.authorization?.match(/^Bearer +(.+)$/i)?.[1];
    if (same(bearer, wanted.token) || same(getCookie(context, cookie), wanted.pass)) return "write";
    return publicRead ? "read" : "none";
  }

  return {
    accessOf,
    admit(context) {
      const { method, headers } = context.env.incoming;
      const access = accessOf(context);
      if (access === "write" || (access === "read" && (method === "GET" || method === "HEAD"))) return;
      throw unauthorised(
        headers.authorization ? "That is not this library's token." : "This library needs its token.",
      );
    },
    signIn(context, given) {
      if (!token) return;
      if (!same(given, wanted.token)) throw unauthorised("That is not this library's token.");
      const secure = context.req.header("Origin")?.startsWith("https:");
      setCookie(context, cookie, pass, { httpOnly: true, sameSite: "Lax", secure, maxAge: COOKIE_SECONDS });
    },
    signOut: (context) => void deleteCookie(context, cookie),
  };
}
