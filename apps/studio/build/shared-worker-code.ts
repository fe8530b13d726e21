import type { Plugin } from "vite";

const PREFIX = "\0worker-starter:";

/**
 * Vite bundles a worker apart, so the libraries and packages that it has in common with the page would be
 * fetched twice. This makes it a second entry of the page's own build.
 */
export const sharedWorkerCode = (): Plugin => ({
  name: "shared-worker-code",
  apply: "build",
  enforce: "pre",
  // Preloading works through the document, which a worker lacks.
  config: () => ({
    build: {
      modulePreload: {
        polyfill: false,
        resolveDependencies: (_, needed, { hostType }) => (hostType === "html" ? needed : []),
      },
    },
  }),
  async resolveId(source, importer) {
    const worker =
      source.endsWith("?worker") && (await this.resolve(source.replace("?worker", ""), importer));
    return worker ? PREFIX + worker.id : null;
  },
  load(id) {
    if (!id.startsWith(PREFIX)) return null;
    const chunk = this.emitFile({ type: "chunk", id: id.slice(PREFIX.length) });
    return `export default function () { return new Worker(import.meta.ROLLUP_FILE_URL_${chunk}, { type: "module" }); }`;
  },
});
