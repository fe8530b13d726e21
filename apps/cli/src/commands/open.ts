import { InputError, messageOf } from "@dreamscope/core";
import { decodeLink, isLink, linkUrl } from "@dreamscope/evidence";
import { type LiveSession, startLocalServer } from "@dreamscope/server";
import {
  LIVE_PATHS,
  LOCAL_STUDIO_URL,
  type Opened,
  openAsLinkData,
  parseRecordingUrl,
  parseShortLink,
} from "@dreamscope/workbench";
import { Command, Option } from "commander";
import { showInBrowser } from "../browser";
import { createScratchStore } from "../files";
import { type GameDataFlags, gameDataFrom, gameDataOption } from "../game-data";
import { importOptionsFrom, withImportOptions } from "../import-options";
import { findInputs, isUrl, openArguments } from "../inputs";
import { expandShortLink } from "../library-access";
import { type LiveFlags, startLiveSession } from "../live-input";
import { EXIT, print, printError, printNotice, printWarning } from "../output";
import { examples } from "../reading-command";
import { stopRequested, studioFolder } from "../serving";
import { asPort } from "../values";
import { findLatestSession, warnIfNoDiagnostics, watchForNewerSession } from "./open-latest";

interface Flags extends LiveFlags, GameDataFlags {
  readonly latest?: boolean;
  readonly port?: number;
  readonly browser: boolean;
}

const DEFAULT_PORT = Number(new URL(LOCAL_STUDIO_URL).port);
const SPARE_PORTS = 20;

/** A link that was typed has no version and no checksum, and may be a bare fragment. */
const isLinkArgument = (text: string): boolean =>
  isLink(text) || ((isUrl(text) || text.startsWith("#")) && /#.*=/.test(text));

async function openLinkData(link: string, inputs: string[]): Promise<Opened | undefined> {
  const { data } = decodeLink(link).link;
  const createStore = () => createScratchStore(data.name ?? "recording");
  const open = async (args: string[]) => openAsLinkData(data, await findInputs(args), { createStore });
  if (inputs.length > 0) return open(inputs);
  // A library lets only its own pages read it, so its recording is passed through. Only the library that the
  // user has named is asked: by this link's own address, or in the environment.
  const library = parseRecordingUrl(data.url ?? "")?.base;
  const named = [link.replace(/#.*/s, ""), process.env.DREAMSCOPE_LIBRARY?.replace(/\/?$/, "/")];
  if (!data.url || !library || !named.includes(library)) return undefined;
  return open([data.url]).catch((error: unknown) => void printWarning(messageOf(error)));
}

/** The link as it was given, on this studio; or pointed at the data that is served here. */
function moveLink(text: string, studio: string, url: string | undefined): string {
  const { link, problems } = decodeLink(text);
  for (const problem of problems) printWarning(problem);
  if (url) return linkUrl({ ...link, data: { ...link.data, url, live: undefined } }, studio);
  return new URL(text.slice(text.indexOf("#")).trim(), studio).href;
}

async function reportLiveSession(live: LiveSession, studio: string): Promise<void> {
  const { input, file } = live.status;
  const from = input.kind === "socket" ? studio.replace("http", "ws") + LIVE_PATHS.events : input.name;
  printNotice(`Recording from ${from} to ${file}`);
  await live.ended;
  const { failure, events } = live.status;
  if (failure) {
    printError(failure);
    process.exitCode = EXIT.unusable;
  }
  if (events === 0) printNotice(`No event ${failure ? "was written" : "arrived"}, so no file is kept.`);
  else if (failure) printNotice(`${file} is unfinished. It holds the first ${events} events.`);
  else printNotice(`Wrote ${file}: ${events} events.`);
}

/** Puts the newest session's log before the other inputs, as if the user had named it. */
async function withLatestSession(inputs: string[], flags: Flags): Promise<[string[], Flags]> {
  if (flags.listen || inputs.includes("-")) {
    throw new InputError("--latest reads the launcher's log, so it cannot go with --listen or a pipe");
  }
  const session = await findLatestSession({ mayBeEmpty: flags.follow !== undefined });
  printNotice(`The newest session is ${session.folder}`);
  if (flags.follow === undefined) return [[...session.files, ...inputs], flags];
  await warnIfNoDiagnostics(session);
  watchForNewerSession(session);
  // In `--latest --follow dumps`, the parser takes the next input for the option's value.
  const others = flags.follow === true ? inputs : [flags.follow, ...inputs];
  return [others, { ...flags, follow: session.log }];
}

async function openStudio(args: string[], givenFlags: Flags): Promise<void> {
  const [link, secondLink] = (await Promise.all(args.map(expandShortLink))).filter(isLinkArgument);
  if (secondLink) throw new InputError("one link opens at a time");
  const named = args.filter((each) => !isLinkArgument(each) && !(link && parseShortLink(each)));
  const [inputs, flags] = givenFlags.latest
    ? await withLatestSession(named, givenFlags)
    : [named, givenFlags];
  if (link && (flags.follow || flags.listen || inputs.includes("-"))) {
    throw new InputError("a link cannot be opened on a live input");
  }
  const studio = studioFolder();
  const gameFiles = (await gameDataFrom(flags))?.sources;
  const live = await startLiveSession(inputs, flags);
  let given: Opened | undefined;
  if (link) given = await openLinkData(link, inputs);
  else if (!live && inputs.length > 0) given = await openArguments(inputs, importOptionsFrom(flags));

  const stopped = stopRequested();
  const address =
    flags.port === undefined ? { port: DEFAULT_PORT, sparePorts: SPARE_PORTS } : { port: flags.port };
  const server = await startLocalServer({
    ...address,
    studio,
    given,
    live,
    gameFiles,
    report: printWarning,
  }).catch(async (error: unknown) => {
    await live?.close();
    process.stdin.destroy();
    throw error;
  });
  if (flags.port === undefined && server.url !== LOCAL_STUDIO_URL) {
    printWarning(
      `port ${DEFAULT_PORT} is in use. The browser keeps recent files and notes apart for each port.`,
    );
  }
  const url = link ? moveLink(link, server.url, server.recordingUrl) : server.url;
  print(url);
  const reported = live && reportLiveSession(live, server.url);
  printNotice("Dreamscope is running. Press Ctrl-C to stop.");
  if (flags.browser) void showInBrowser(url);
  // An input that fails before its first event leaves nothing to look at.
  await Promise.race([
    stopped,
    reported?.then(() => (live?.status.bytesWritten ? stopped : undefined)) ?? stopped,
  ]);
  await server.close();
  if (live?.status.input.kind === "stdin") process.stdin.destroy();
}

const liveOption = (flags: string, help: string): Option => new Option(flags, help).helpGroup("Live:");

export const openCommand = withImportOptions(
  new Command("open")
    .description("Serve the studio on this machine, and open it. The default command.")
    .argument(
      "[input-or-link...]",
      "files, folders, a recording's URL, an evidence link, or - for a live pipe",
    )
    .option("--latest", "open the newest session in the OpenAC launcher's folder of logs")
    .option("--port <n>", `the port; 0 takes any that is free (default: ${DEFAULT_PORT})`, asPort)
    .option("--no-browser", "only print the address")
    .addOption(gameDataOption())
    .addOption(
      liveOption(
        "--follow [file]",
        "keep reading a growing log: this one, the first file given, or that of --latest",
      ),
    )
    .addOption(liveOption("--listen", "take events over a WebSocket"))
    .addOption(liveOption("-o, --output <file>", "the recording to write (default: live-DATE-TIME.mcap)")),
)
  .addHelpText(
    "after",
    examples(
      "dreamscope open --latest --follow",
      "dreamscope open session.pcap",
      'dreamscope open "LINK" session.mcap',
      "dreamscope open --follow launch.log dumps",
      "acdream | dreamscope open - -o run.mcap",
    ),
  )
  .action(openStudio);
