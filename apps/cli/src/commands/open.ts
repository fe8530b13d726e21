import { InputError } from "@dreamscope/core";
import { decodeLink, isLink, linkUrl } from "@dreamscope/evidence";
import { startLocalServer } from "@dreamscope/server";
import { LOCAL_STUDIO_URL, type Opened, openAsLinkData } from "@dreamscope/workbench";
import { Command } from "commander";
import { showInBrowser } from "../browser";
import { createScratchStore } from "../files";
import { type ImportFlags, importOptionsFrom, withImportOptions } from "../import-options";
import { findInputs, openArguments } from "../inputs";
import { print, printNotice, printWarning } from "../output";
import { examples } from "../reading-command";
import { stopRequested, studioFolder } from "../serving";
import { asPort } from "../values";

interface Flags extends ImportFlags {
  readonly port?: number;
  readonly browser: boolean;
}

const DEFAULT_PORT = Number(new URL(LOCAL_STUDIO_URL).port);
const SPARE_PORTS = 20;

async function openGiven(
  inputs: string[],
  link: string | undefined,
  flags: Flags,
): Promise<Opened | undefined> {
  if (inputs.length === 0) return undefined;
  if (!link) return openArguments(inputs, importOptionsFrom(flags));
  const { data } = decodeLink(link).link;
  const createStore = () => createScratchStore(data.name ?? "recording");
  return openAsLinkData(data, await findInputs(inputs), { createStore });
}

/** The link as it was given, on this studio; or pointed at the data that is served here. */
function moveLink(text: string, studio: string, url: string | undefined): string {
  const { link, problems } = decodeLink(text);
  for (const problem of problems) printWarning(problem);
  if (url) return linkUrl({ ...link, data: { ...link.data, url } }, studio);
  return new URL(text.slice(text.indexOf("#")).trim(), studio).href;
}

async function openStudio(args: string[], flags: Flags): Promise<void> {
  const [link, secondLink] = args.filter(isLink);
  if (secondLink) throw new InputError("one link opens at a time");
  const studio = studioFolder();
  const given = await openGiven(
    args.filter((each) => each !== link),
    link,
    flags,
  );
  const port = flags.port ?? DEFAULT_PORT;
  const sparePorts = flags.port === undefined ? SPARE_PORTS : 0;
  const server = await startLocalServer({ studio, given, port, sparePorts, report: printWarning });
  const stopped = stopRequested();
  if (flags.port === undefined && server.url !== LOCAL_STUDIO_URL) {
    printWarning(`port ${port} is in use. The browser keeps its recent files and notes apart for each port.`);
  }
  const url = link ? moveLink(link, server.url, server.recordingUrl) : server.url;
  print(url);
  printNotice("Dreamscope is running. Press Ctrl-C to stop.");
  if (flags.browser) void showInBrowser(url);
  await stopped;
  await server.close();
}

export const openCommand = withImportOptions(
  new Command("open")
    .description("Serve the studio on this machine, and open it. The default command.")
    .argument("[input-or-link...]", "files, folders, a recording's URL, or an evidence link")
    .option("--port <n>", `the port; 0 takes any that is free (default: ${DEFAULT_PORT})`, asPort)
    .option("--no-browser", "only print the address"),
)
  .addHelpText(
    "after",
    examples("dreamscope open session.pcap", "dreamscope open 'https://…#v=1&…' session.mcap"),
  )
  .action(openStudio);
