import { defineConfig } from "tsdown";
import published from "../../package.json" with { type: "json" };

// The workspaces are bundled. Libraries are not: the published package depends on each, at the same version.
const libraries = Object.keys(published.dependencies).map((name) => new RegExp(`^${name}(/|$)`));

export default defineConfig({
  entry: { main: "src/main.ts", runtime: "src/entries/runtime.ts", recording: "src/entries/recording.ts" },
  target: "node20",
  fixedExtension: false,
  tsconfig: "tsconfig.build.json",
  dts: { eager: true },
  deps: { neverBundle: libraries, alwaysBundle: [/^@dreamscope\//], onlyBundle: [] },
  copy: [{ from: "../studio/dist", to: "dist", rename: "studio" }],
  report: false,
});
