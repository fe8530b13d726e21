import { join } from "node:path";
import { findBrowser, HOW_TO_GET_A_BROWSER } from "@dreamscope/fixtures/testing/browser";
import { COMMAND, node, ROOT, tool } from "./programs";

function build(): void {
  console.error("Building what has changed…");
  tool("turbo", ["run", "build", "--output-logs=errors-only"], { quiet: true });
}

function start(args: string[]): void {
  build();
  // Ctrl-C reaches the command too, and this waits for it to end.
  process.on("SIGINT", () => undefined);
  node([COMMAND, "open", ...args], { cwd: process.env.INIT_CWD });
}

function testInBrowser(args: string[]): void {
  if (findBrowser()) {
    tool("@playwright/test", ["test", ...args], { cwd: join(ROOT, "apps", "studio") });
    return;
  }
  console.error(`The browser tests did not run. ${HOW_TO_GET_A_BROWSER}`);
  if (process.env.CI) process.exit(1);
}

const TASKS: Record<string, (args: string[]) => unknown> = {
  build,
  start,
  typecheck: () => tool("turbo", ["run", "typecheck", "--output-logs=errors-only", "--continue"]),
  test() {
    build();
    tool("vitest", ["run"], { env: { DREAMSCOPE_BUILT: "1" } });
    testInBrowser([]);
  },
  "test:browser"(args) {
    build();
    testInBrowser(args);
  },
  async "test:install"() {
    await (await import("./installs")).tryInstalls();
  },
  fuzz([runs = "5000", seed = String(Date.now() % 2 ** 31)]) {
    console.log(`To repeat this run: npm run fuzz -- ${runs} ${seed}`);
    tool("vitest", ["run", ".fuzz.", "--testTimeout=0"], { env: { FUZZ_RUNS: runs, FUZZ_SEED: seed } });
  },
  async imports() {
    const faults = [
      ...(await import("./import-direction")).importFaults(ROOT),
      ...(await import("./studio-layout")).studioLayoutFaults(join(ROOT, "apps", "studio", "src")),
    ];
    for (const fault of faults) console.error(fault);
    process.exitCode = faults.length > 0 ? 1 : 0;
  },
  async "keep-release"() {
    build();
    await (await import("./released/keep")).keepRelease();
  },
  async picture() {
    build();
    await (await import("./picture")).takePicture();
  },
};

const [name = "", ...args] = process.argv.slice(2);
const task = TASKS[name];
if (!task) throw new Error(`There is no task "${name}". There are: ${Object.keys(TASKS).join(", ")}.`);
await task(args);
