// OpenAC's launcher writes each session to ROOT/logs/SERVER/CHARACTER/START TIME/client.log.
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, isAbsolute, join, resolve } from "node:path";
import { InputError } from "@dreamscope/core";
import { OPENAC_LOG_HINT } from "@dreamscope/importers";
import { rotationsOf } from "@dreamscope/server";
import { onFile, readText } from "../files";
import { printWarning } from "../output";

export const CLIENT_LOG = "client.log";

interface Machine {
  readonly platform: NodeJS.Platform;
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
}

interface Session {
  /** The launcher's folder of logs. */
  readonly logs: string;
  readonly folder: string;
  readonly log: string;
  /** The log and its rotations, oldest first. The folder's other files may hold an account's name. */
  readonly files: string[];
}

const START_TIME = /^\d{4}-\d\d-\d\d \d\d-\d\d-\d\d/;
const DIAGNOSTIC_LINE = /^\[(position|objects|motion)\] /m;
const WATCH_MS = 5000;

const unlessBlank = (text: string | undefined): string | undefined => (text?.trim() ? text : undefined);

function userDataFolder({ platform, env, home }: Machine): string {
  if (platform === "win32") return unlessBlank(env.LOCALAPPDATA) ?? join(home, "AppData", "Local");
  if (platform === "darwin") return join(home, "Library", "Application Support");
  return unlessBlank(env.XDG_DATA_HOME) ?? join(home, ".local", "share");
}

/** When its install is moved, the launcher leaves a `root.json` in the default place. */
async function movedRoot(file: string): Promise<string | undefined> {
  if (!existsSync(file)) return undefined;
  const text = await readText(file);
  try {
    const { root } = JSON.parse(text) as { root: string };
    if (isAbsolute(root)) return root;
  } catch {
    // Reported below.
  }
  throw new InputError(`it does not name OpenAC's folder in "root". Correct it, or set OPENAC_ROOT_DIR`, {
    file,
  });
}

/** In the launcher's own order. */
async function logsFolder(machine: Machine): Promise<string> {
  const standard = join(userDataFolder(machine), "openac-rust");
  const stated = unlessBlank(machine.env.OPENAC_DATA_DIR) ?? unlessBlank(machine.env.OPENAC_ROOT_DIR);
  return resolve(stated ?? (await movedRoot(join(standard, "root.json"))) ?? standard, "logs");
}

async function foldersIn(parents: readonly string[]): Promise<string[]> {
  const folders: string[] = [];
  for (const parent of parents) {
    const entries = await onFile(parent, () => readdir(parent, { withFileTypes: true }));
    // A link counts if it leads to a folder.
    const isFolder = (name: string): boolean => existsSync(`${join(parent, name)}/`);
    for (const entry of entries) {
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(entry.name)))
        folders.push(join(parent, entry.name));
    }
  }
  return folders;
}

/** Newest first, by the time in the name: a copy or a backup changes the times of files. */
async function sessionFolders(logs: string): Promise<string[]> {
  const characters = await foldersIn(await foldersIn([logs]));
  return (await foldersIn(characters))
    .filter((folder) => START_TIME.test(basename(folder)))
    .sort((a, b) => basename(b).localeCompare(basename(a), "en", { numeric: true }));
}

/** With `mayBeEmpty`, a session counts before its log exists. */
export async function findLatestSession(
  { mayBeEmpty }: { mayBeEmpty: boolean },
  machine: Machine = { platform: process.platform, env: process.env, home: homedir() },
): Promise<Session> {
  const logs = await logsFolder(machine);
  const exists = existsSync(logs);
  for (const folder of exists ? await sessionFolders(logs) : []) {
    const log = join(folder, CLIENT_LOG);
    const files = await rotationsOf(log);
    if (files.length > 0 || mayBeEmpty) return { logs, folder, log, files };
    printWarning(`Passed over ${folder}, which has no ${CLIENT_LOG}.`);
  }
  throw new InputError(
    `no OpenAC session was found, as this folder ${exists ? `holds no SERVER/CHARACTER/START TIME/${CLIENT_LOG}` : "does not exist"}. ` +
      "Start a session from OpenAC's launcher first. If OpenAC keeps its files elsewhere, set OPENAC_ROOT_DIR to the folder that holds logs",
    { file: logs },
  );
}

/** An import says this at its end, which for a followed log comes after the play is over. */
export async function warnIfNoDiagnostics({ files }: Session): Promise<void> {
  for (const file of files) {
    // A file that has just been rotated away is no reason to stop.
    if (DIAGNOSTIC_LINE.test(await readFile(file, "utf8").catch(() => ""))) return;
  }
  printWarning(`The log has no positions, objects or motion yet. If none come: ${OPENAC_LOG_HINT}`);
}

/** Someone who starts the client second would otherwise watch a log that has ended. */
export function watchForNewerSession({ logs, folder }: Session): void {
  let known = folder;
  async function look(): Promise<void> {
    const [newest = known] = await sessionFolders(logs).catch(() => []);
    if (newest !== known)
      printWarning(`A newer session has started in ${newest}. Run this again to follow it.`);
    known = newest;
  }
  setInterval(look, WATCH_MS).unref();
}
