import { fileURLToPath } from "node:url";
import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import published from "../../package.json" with { type: "json" };

// Every command loads these. Each is scores of modules or mostly unused, and to load them whole costs twice Node's
// own start-up. So the command holds the parts that it uses.
const IN_THE_COMMAND = [
  "zod",
  "hash-wasm",
  "@mcap/core",
  "@foxglove/crc",
  "heap-js",
  "lru-cache",
  "p-limit",
  "yocto-queue",
];

const patternOf = (name: string): RegExp => new RegExp(`^${name}(/|$)`);

/** The workspaces are bundled, with these libraries. The published package depends on every other, at the same version. */
const bundling = (libraries: readonly string[]): UserConfig["deps"] => ({
  neverBundle: Object.keys(published.dependencies)
    .filter((name) => !libraries.includes(name))
    .map(patternOf),
  alwaysBundle: [/^@dreamscope\//, ...libraries.map(patternOf)],
  onlyBundle: [...libraries],
});

const licenseOf = (name: string) => ({
  from: `../../node_modules/${name}/{LICENSE,license}*`,
  to: `dist/licenses/${name}`,
});

const shared: UserConfig = {
  target: "node20",
  fixedExtension: false,
  deps: bundling([]),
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
    entry: { main: "src/main.ts" },
    deps: bundling(IN_THE_COMMAND),
    // Only an ES module can lose its unused parts.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    dts: false,
    copy: [{ from: "../studio/dist", to: "dist", rename: "studio" }, ...IN_THE_COMMAND.map(licenseOf)],
  },
  {
    ...shared,
    entry: { runtime: "src/entries/runtime.ts", recording: "src/entries/recording.ts" },
    dts: false,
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
