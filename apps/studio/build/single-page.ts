// Builds the whole studio into standalone.html: the page that "Offline page" fills with a link and a recording.
import { createHash } from "node:crypto";
import type { Plugin } from "vite";
import { policyWith } from "./content-policy.ts";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** An HTML parser would end the element early, or change the text and so its hash. */
const forScriptElement = (code: string): string =>
  code
    .replace(/<(?=\/script|!--)/gi, "\\x3C")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\0", "\\x00");

function pageOf(html: string, code: string, css: string): string {
  const script = forScriptElement(code);
  const policy = policyWith({
    "script-src": `${hashOf(script)} 'wasm-unsafe-eval'`,
    "worker-src": "blob:",
    "style-src": hashOf(css),
    "font-src": "data:",
    "img-src": "data: blob:",
    "connect-src": "data:",
  });
  return html
    .replace(/\s*<script type="module".*?<\/script>|\s*<link rel="stylesheet"[^>]*>/gs, "")
    .replace(
      /<meta charset[^>]*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    )
    .replace(
      "</body>",
      () =>
        `<style>${css}</style>\n<script type="module">${script}</script>\n` +
        `<script type="application/json" id="carried-evidence"></script>\n</body>`,
    );
}

export const singlePage = (): Plugin => ({
  name: "single-page",
  enforce: "post",
  config: () => ({
    resolve: { alias: [{ find: /\?worker$/, replacement: "?worker&inline" }] },
    // A page opened from disk cannot start a module worker.
    worker: { format: "iife" },
    build: {
      emptyOutDir: false,
      assetsInlineLimit: () => true,
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  }),
  // Vite never inlines a page's icon, nor then the same picture in the header.
  transformIndexHtml: { order: "pre", handler: (html) => html.replace(/\s*<link rel="icon"[^>]*>/, "") },
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const take = (extension: string): string => {
        const [name = ""] = Object.keys(bundle).filter((each) => each.endsWith(extension));
        const file = bundle[name];
        delete bundle[name];
        return !file
          ? this.error(`No ${extension} file was built.`)
          : file.type === "chunk"
            ? file.code
            : Buffer.from(file.source).toString();
      };
      // The page travels alone, so the licences of the code in it go with it.
      const licences = `<!--\n${take(".md").replace(/--!?>/g, "--&gt;")}\n-->\n`;
      const source = pageOf(take(".html"), take(".js"), take(".css")) + licences;
      const strays = Object.keys(bundle);
      if (strays.length > 0) this.error(`standalone.html would lack ${strays.join(", ")}.`);
      this.emitFile({ type: "asset", fileName: "standalone.html", source });
    },
  },
});
