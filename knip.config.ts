import type { KnipConfig } from "knip";
import published from "./package.json" with { type: "json" };

/** Tests run from the root and may use any workspace. To list these would make the workspaces a cycle. */
const FOR_TESTS = ["@dreamscope/fixtures", "@dreamscope/importers", "@dreamscope/motion"];

export default {
  ignoreExportsUsedInFile: { interface: true, type: true },
  includeEntryExports: true,
  workspaces: {
    ".": {
      entry: ["docs/**/*.test.ts"],
      // The built command imports the libraries, and the tasks run turbo.
      ignoreDependencies: [...Object.keys(published.dependencies), "turbo", /^@dreamscope\//],
    },
    "packages/*": { ignoreDependencies: FOR_TESTS },
    // iconv-lite takes these two from Node, and from npm in a browser.
    "packages/core": { ignoreDependencies: [...FOR_TESTS, "buffer", "string_decoder"] },
    // The command's build takes the studio's, so turbo must know of it.
    "apps/cli": { ignore: ["src/entries/*"], ignoreDependencies: ["@dreamscope/studio"] },
    // Only a style sheet names the fonts.
    "apps/studio": { ignoreDependencies: [/^@fontsource/] },
    "apps/tasks": { entry: ["src/main.ts"] },
  },
} satisfies KnipConfig;
