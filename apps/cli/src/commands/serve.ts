import { InputError, LIMITS } from "@dreamscope/core";
import { LARGEST_OBJECT, LOOPBACK, openStore, refuseIfExposed, startLibrary } from "@dreamscope/server";
import { Command } from "commander";
import { print, printNotice, printWarning } from "../output";
import { examples } from "../reading-command";
import { stopRequested, studioFolder } from "../serving";
import { asNumber, asPort, expected } from "../values";

interface Flags {
  readonly store: string;
  readonly host: string;
  readonly port: number;
  readonly allowHost?: string[];
  readonly publicRead?: boolean;
  readonly maxUpload: number;
}

const MIB = 2 ** 20;

const asHost = (text: string): string =>
  /^[\w.:[\]-]+$/.test(text)
    ? text.toLowerCase()
    : expected("a host name or an address, such as library.example.org");

const asSize = (text: string): number =>
  asNumber(text) > 0 && Number(text) * MIB <= LIMITS.fileBytes.most
    ? Number(text)
    : expected(`a size above 0, up to ${LIMITS.fileBytes.most / MIB}`);

function describeAccess(token: string | undefined, publicRead: boolean | undefined): string {
  if (!token) return "Anyone on this machine can read and write.";
  return publicRead ? "Anyone can read; writing needs the token." : "Reading and writing need the token.";
}

async function serve({ store: place, host, port, allowHost, publicRead, maxUpload }: Flags): Promise<void> {
  const token = process.env.DREAMSCOPE_TOKEN?.trim() || undefined;
  const audience = { host, allowedHosts: allowHost, token, publicRead };
  refuseIfExposed(audience);
  const uploadLimit = Math.floor(maxUpload * MIB);
  if (place.startsWith("s3://") && uploadLimit > LARGEST_OBJECT) {
    throw new InputError(`--max-upload can be at most ${LARGEST_OBJECT / MIB} with an S3 store`);
  }
  const studio = studioFolder();
  const store = await openStore(place, process.env);
  const library = await startLibrary({ ...audience, port, store, studio, uploadLimit, report: printWarning });
  const stopped = stopRequested();
  print(library.url);
  printNotice(
    `Serving ${store.name}, with uploads up to ${maxUpload} MiB. ${describeAccess(token, publicRead)}`,
  );
  await stopped;
  await library.close();
}

export const serveCommand = new Command("serve")
  .description("Run a team's library of recordings. Its token is in DREAMSCOPE_TOKEN.")
  .requiredOption("--store <place>", "a folder, or s3://BUCKET with the AWS_… variables set")
  .option("--host <address>", "the address to listen on; beyond loopback it needs a token", asHost, LOOPBACK)
  .option("--port <n>", "the port; 0 takes any that is free", asPort, 7460)
  .option(
    "--allow-host <name>",
    "a further name that the library is reached by; repeatable",
    (name, before: string[] = []) => [...before, asHost(name)],
  )
  .option("--public-read", "let anyone read without the token")
  .option("--max-upload <mib>", "the largest upload, in MiB", asSize, 2048)
  .addHelpText(
    "after",
    examples(
      "dreamscope serve --store library",
      "dreamscope serve --store s3://recordings --host 0.0.0.0 --allow-host library.example.org",
    ),
  )
  .action(serve);
