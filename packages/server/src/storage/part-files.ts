// Unfinished output goes to a part file, which its process deletes or renames. A killed process cannot, so the name
// says who owns the file, and a later run deletes those whose owner is gone. The command uses this too.
import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readlinkSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

/** The names that release 0.1.0 gave have no owner. */
const PART_NAME = /^\.?dreamscope-(?:([0-9a-f]{12})-(\d+)-)?[0-9a-f-]{36}\.part$/;
/** A process on another machine cannot be looked up, so its file is kept until it is this old. */
const ABANDONED_MS = 24 * 3600 * 1000;

/** Containers can share a host name and a folder without seeing each other's processes. */
function processNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}

const MACHINE = createHash("sha256").update(hostname()).update(processNamespace()).digest("hex").slice(0, 12);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function isStale(folder: string, name: string): boolean {
  const [isPart, machine, pid] = name.match(PART_NAME) ?? [];
  if (!isPart) return false;
  if (machine === MACHINE) return !isRunning(Number(pid));
  return Date.now() - statSync(join(folder, name)).mtimeMs > ABANDONED_MS;
}

export const newPartPath = (folder: string): string =>
  join(folder, `.dreamscope-${MACHINE}-${process.pid}-${randomUUID()}.part`);

/** Never throws: a file that belongs to another user, or that another run has just deleted, is no reason to stop. */
export function clearStaleParts(folder: string): void {
  for (const name of ignoringErrors(() => readdirSync(folder)) ?? []) {
    ignoringErrors(() => isStale(folder, name) && rmSync(join(folder, name)));
  }
}

function ignoringErrors<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
