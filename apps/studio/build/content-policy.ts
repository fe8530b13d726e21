import type { Plugin } from "vite";

/** WebAssembly is for zstd and SHA-256. Neither policy allows eval, or a script or style that the build did not make. */
export const policyWith = (sources: Record<string, string>): string =>
  Object.entries({ "default-src": "'none'", "base-uri": "'none'", "form-action": "'none'", ...sources })
    .map((directive) => directive.join(" "))
    .join("; ");

const HOSTED = policyWith({
  "script-src": "'self' 'wasm-unsafe-eval'",
  "worker-src": "'self'",
  "style-src": "'self'",
  "font-src": "'self'",
  "img-src": "'self' data: blob:",
  // A recording may be on any host. The studio asks its user first.
  "connect-src": "'self' http: https: ws: wss:",
});

/** In the page itself, since a static host may set no headers. Vite's development server needs inline code. */
export const contentPolicy = (): Plugin => ({
  name: "content-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset[^>]*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${HOSTED}" />`,
    ),
});
