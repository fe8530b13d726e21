import { CLIENTS, type ImportOptions, type ModelOptions, type ObjectPlacement } from "@dreamscope/core";
import { type Command, Option } from "commander";
import { asId, asNonNegative, asNumber, asNumbers, asPort, expected } from "./values";

/** What `withImportOptions` adds to a command's parsed options. */
export interface ImportFlags extends ModelOptions, Pick<ImportOptions, "client" | "player"> {
  readonly ports?: ImportOptions["serverPorts"];
  readonly place?: ObjectPlacement[];
  readonly key?: Record<string, string>;
  readonly offset?: Record<string, number>;
}

function asPair(text: string, form: string): [string, string] {
  const at = text.lastIndexOf("=");
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : expected(form);
}

function asPlacement(text: string): ObjectPlacement {
  const form = "OBJECT=CELL or OBJECT=X,Y,Z,YAW";
  const [id, where] = asPair(text, form);
  if (!/[, ]/.test(where.trim())) return { object: asId(id), asCell: asId(where) };
  const [x, y, z, yaw = 0, extra] = asNumbers(where);
  if (x === undefined || y === undefined || z === undefined || extra !== undefined) return expected(form);
  return { object: asId(id), x, y, z, yaw };
}

function asPorts(text: string): ImportFlags["ports"] {
  const [from, to = from, extra] = text.split("-").map(asPort);
  return from !== undefined && to !== undefined && from <= to && extra === undefined
    ? { from, to }
    : expected("a port or a range such as 9000-9013");
}

const inputOptions = (): Option[] => [
  new Option(
    "--client <client>",
    "whose rules the model and the checks follow (default: the log's client, or acdream)",
  ).choices(CLIENTS),
  new Option(
    "--player <guid>",
    "whose session to follow, in a capture of several clients (default: the first)",
  ).argParser(asId),
  new Option(
    "--place <object=where>",
    "stand an object dump as a cell does, or at X,Y,Z,YAW; repeatable",
  ).argParser((text, before: ObjectPlacement[] = []) => [...before, asPlacement(text)]),
  new Option("--key <key=meaning>", "say what a debugger log's key means; repeatable").argParser(
    (text, before: object = {}) => ({ ...before, ...Object.fromEntries([asPair(text, "KEY=MEANING")]) }),
  ),
  new Option("--offset <file=seconds>", "when a further timed input starts; repeatable").argParser(
    (text, before: object = {}) => {
      const [file, seconds] = asPair(text, "FILE=SECONDS");
      return { ...before, [file]: asNumber(seconds) };
    },
  ),
  new Option("--ports <from-to>", "the game server's UDP ports (default: 9000-9013)").argParser(asPorts),
];

const distance = (flag: string, help: string): Option =>
  new Option(`${flag} <metres>`, help).argParser(asNonNegative);

const modelOptions = (): Option[] => [
  distance("--far-distance", "from the player, at which a remote snaps (default: 96)"),
  distance("--snap-distance", "from its target, beyond which a body snaps (default: 4)"),
  new Option("--leash-mode <mode>", "how the offset is updated").choices(["overwrite", "accumulate"]),
  distance("--outdoor-leash-start", "(default: 10)"),
  distance("--outdoor-leash-max", "(default: 50)"),
  distance("--indoor-leash-start", "(default: 5)"),
  distance("--indoor-leash-max", "(default: 20)"),
];

export function withImportOptions(command: Command): Command {
  for (const option of inputOptions()) command.addOption(option.helpGroup("Import options:"));
  for (const option of modelOptions()) command.addOption(option.helpGroup("The model of a packet capture:"));
  return command;
}

function withoutUnset<Values extends object>(values: Values): Values | undefined {
  const set = Object.entries(values).filter(([, value]) => value !== undefined);
  return set.length > 0 ? (Object.fromEntries(set) as Values) : undefined;
}

export function importOptionsFrom(flags: ImportFlags): ImportOptions {
  const given = modelOptions().map((option) => option.attributeName() as keyof ModelOptions);
  const model: ModelOptions | undefined = withoutUnset(
    Object.fromEntries(given.map((key) => [key, flags[key]])),
  );
  const { client, player, ports: serverPorts, place: placements, key: keyMeanings, offset: offsets } = flags;
  return withoutUnset({ client, player, model, serverPorts, placements, keyMeanings, offsets }) ?? {};
}
