import { readdir, readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { html } from "hono/html";
import { getMimeType } from "hono/utils/mime";
import type { App } from "./app";

/** What the server tells its page, as `<meta name="dreamscope-KEY">`. */
type PageFacts = Record<string, string | undefined>;

const PAGE = "index.html";

async function pageWith(folder: string, facts: PageFacts): Promise<string> {
  const tags = Object.entries(facts)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => html`<meta name="dreamscope-${key}" content="${value}" />`);
  return (await readFile(join(folder, PAGE), "utf8")).replace("</head>", () => `${tags.join("")}</head>`);
}

/** Serves the files that the folder holds now. No path is ever made from a request. */
export async function serveStudio(
  app: App,
  folder: string,
  { facts, compress = false }: { facts: PageFacts; compress?: boolean },
): Promise<void> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => getMimeType(name));
  const files = new Map(names.map((name) => [`/${name.split(sep).join("/")}`, join(folder, name)]));
  const compressed = new Map<string, Uint8Array<ArrayBuffer>>();

  app.on("GET", ["/", `/${PAGE}`], async (context) =>
    context.html(await pageWith(folder, facts), 200, { "Cache-Control": "no-store" }),
  );
  app.get("*", async (context) => {
    const { path } = context.req;
    const file = files.get(path);
    if (!file) return context.notFound();
    const headers = {
      "Content-Type": getMimeType(file) ?? "",
      // Built assets carry their hash in their name.
      "Cache-Control": path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
      Vary: "Accept-Encoding",
    };
    if (!compress || !context.req.header("Accept-Encoding")?.includes("gzip")) {
      return new Response(await readFile(file), { headers });
    }
    if (!compressed.has(file)) compressed.set(file, await promisify(gzip)(await readFile(file)));
    return new Response(compressed.get(file), { headers: { ...headers, "Content-Encoding": "gzip" } });
  });
}
