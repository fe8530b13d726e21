import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@dreamscope/core";
import { type Feed, fileFeed, LiveSession, pipeFeed, rotatingFeed, socketFeed } from "@dreamscope/server";
import { CLIENT_LOG } from "./commands/open-latest";
import { type ImportFlags, importOptionsFrom } from "./import-options";
import { findInputs, isUrl } from "./inputs";
import { printWarning } from "./output";

export interface LiveFlags extends ImportFlags {
  readonly follow?: string | true;
  readonly listen?: boolean;
  readonly output?: string;
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A file, or a session's folder. The file need not exist yet: the client may be started second. */
function argumentToFollow(candidates: readonly string[]): string {
  const path = candidates.find((each) => !isFolder(each) || existsSync(join(each, CLIENT_LOG)));
  if (path === undefined || isUrl(path)) {
    throw new InputError("--follow needs a file to follow. To take events over a WebSocket, use --listen");
  }
  if (!existsSync(dirname(path))) throw new InputError("its folder does not exist", { file: path });
  return path;
}

function chooseFeed(args: readonly string[], { follow, listen }: LiveFlags): [Feed, string[]] | undefined {
  const all = typeof follow === "string" ? [follow, ...args] : args;
  const except = (live: string): string[] => all.filter((each) => each !== live);
  const piped = all.includes("-");
  if (listen && (piped || follow))
    throw new InputError("one live input is taken at a time, and --listen is one");
  if (listen) return [socketFeed(), [...all]];
  if (piped) return [pipeFeed(process.stdin), except("-")];
  if (!follow) return undefined;
  const argument = argumentToFollow(all);
  const path = isFolder(argument) ? join(argument, CLIENT_LOG) : argument;
  return [
    basename(path) === CLIENT_LOG ? rotatingFeed(path, printWarning) : fileFeed(path),
    except(argument),
  ];
}

function freeName(): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const stem = `live-${local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}`;
  let name = `${stem}.mcap`;
  for (let count = 2; existsSync(name); count++) name = `${stem}-${count}.mcap`;
  return name;
}

/** Undefined if the arguments name nothing live. */
export async function startLiveSession(
  args: readonly string[],
  flags: LiveFlags,
): Promise<LiveSession | undefined> {
  const [feed, others = []] = chooseFeed(args, flags) ?? [];
  if (!feed && flags.output)
    throw new InputError("--output is for a live session; `dreamscope import` converts files");
  if (!feed) return undefined;
  return LiveSession.start({
    feed,
    path: resolve(flags.output ?? freeName()),
    inputs: await findInputs(others),
    options: importOptionsFrom(flags),
    warn: printWarning,
  });
}
