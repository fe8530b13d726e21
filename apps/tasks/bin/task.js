// Plain JavaScript, because it runs in a fresh clone: it installs what the tasks need, then hands over to them.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const root = new URL("../../../", import.meta.url);

/** @type {(path: string) => number | undefined} */
const changedAt = (path) => statSync(new URL(path, root), { throwIfNoEntry: false })?.mtimeMs;

/** An install writes its record first and the lock file just after. */
const SAME_INSTALL_MS = 5000;

const installedAt = changedAt("node_modules/.package-lock.json");
const isStale =
  installedAt === undefined || (changedAt("package-lock.json") ?? 0) > installedAt + SAME_INSTALL_MS;

// `prepare` runs within an install. A global one from git runs it with nothing installed in the clone.
const isPreparing = process.env.npm_lifecycle_event === "prepare";

if (isPreparing ? changedAt("node_modules/tsx") === undefined : isStale) {
  const flags = "--global=false --include=dev --ignore-scripts --no-audit --no-fund";
  const command = `npm ${installedAt === undefined ? "ci" : "install"} ${flags}`;
  const { status } = spawnSync(command, { cwd: root, stdio: "inherit", shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

(await import("tsx/esm/api")).register();
await import(new URL("../src/main.ts", import.meta.url).href);
