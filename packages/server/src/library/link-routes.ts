// A short link is named by the hash of its fragment, so it cannot be changed and needs no counter. Only the
// fragment is kept, so it cannot lead off this library.
import { decodeLink, isLink } from "@dreamscope/evidence";
import { LIBRARY_API } from "@dreamscope/workbench";
import { z } from "zod";
import type { App } from "../http/app";
import { Refusal } from "../http/refusal";
import type { Store } from "../storage/store";
import { jsonBody } from "./bodies";
import { hashOf } from "./documents";

const CODE = ":code{[0-9a-f]{16}}";

export function addLinkRoutes(app: App, store: Store): void {
  app.post(`/${LIBRARY_API}/links`, async (context) => {
    const { link } = await jsonBody(context, z.object({ link: z.string().trim() }));
    const [problem] = isLink(link) ? decodeLink(link).problems : ["That is not an evidence link."];
    if (problem) throw new Refusal(422, problem);
    const fragment = link.slice(link.indexOf("#") + 1);
    const code = hashOf(fragment).slice(0, 16);
    const key = `links/${code}.txt`;
    if (!(await store.create(key, fragment)) && (await store.get(key)) !== fragment) {
      throw new Refusal(409, "Another link has the same short form. Change anything in this one.");
    }
    return context.json({ code }, 201);
  });

  app.get(`/${LIBRARY_API}/links/${CODE}`, async (context) => {
    const fragment = await store.get(`links/${context.req.param("code")}.txt`);
    if (fragment === undefined) throw new Refusal(404, "The library has no such link.");
    return context.json({ fragment });
  });

  // The studio looks it up: it can ask for the token first, and a slice is too long for a header.
  app.get(`/l/${CODE}`, (context) => context.redirect(`../?link=${context.req.param("code")}`));
}
