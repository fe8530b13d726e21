import { fileURLToPath } from "node:url";
import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import published from "../../package.json" with { type: "json" };

// The workspaces are bundled. Libraries are not: the published package depends on each, at the same version.
const libraries = Object.keys(published.dependencies).map((name) => new RegExp(`^${name}(/|$)`));

const shared: UserConfig = {
  target: "node20",
  fixedExtension: false,
  deps: { neverBundle: libraries, alwaysBundle: [/^@dreamscope\//], onlyBundle: [] },
  report: false,
};

const declared = (path: string): string => fileURLToPath(new URL(`.types/${path}.d.ts`, import.meta.url));

const workspaceDeclarations: Rolldown.Plugin = {
  name: "workspace-declarations",
  resolveId: {
    order: "pre",
    handler: (id) =>
      id.startsWith("@dreamscope/") ? declared(`packages/${id.split("/")[1]}/src/index`) : null,
  },
};

export default defineConfig([
  {
    ...shared,
    entry: { main: "src/main.ts", runtime: "src/entries/runtime.ts", recording: "src/entries/recording.ts" },
    dts: false,
    copy: [{ from: "../studio/dist", to: "dist", rename: "studio" }],
  },
  // tsc writes the declarations and this only joins them: tsdown's own pass over the source runs out of memory.
  {
    ...shared,
    entry: Object.fromEntries(
      ["runtime", "recording"].map((name) => [name, declared(`apps/cli/src/entries/${name}`)]),
    ),
    dts: { dtsInput: true, emitDtsOnly: true },
    inputOptions: (options) => ({ ...options, plugins: [workspaceDeclarations, options.plugins] }),
  },
]);
