import { type ImportOptions, InputError } from "@dreamscope/core";
import { FORMATS } from "./formats";
import type { Input } from "./importer";
import { canJoin, createScan, findAlignment, isCapture } from "./join/alignment";
import type { Series } from "./parts";
import { createFeed } from "./reading/feed";
import { membersIn } from "./source";
import { surveyInputs } from "./survey";

export interface InputSession<Given extends Input = Input> {
  readonly name: string;
  /** Those that were given, or for a file in an archive of several sessions, an input that unpacks it. */
  readonly inputs: readonly (Given | Input)[];
}

interface File {
  readonly name: string;
  readonly input: Input;
}

/** One file of an archive, as an input of its own. */
const extracted = ({ name, input }: File): Input => ({
  name,
  size: input.size,
  async *chunks() {
    const feed = createFeed(() => undefined);
    try {
      for await (const member of membersIn(input, { feed, warn: () => undefined })) {
        if (member instanceof InputError && member.where.file === name) throw member;
        if (!(member instanceof InputError) && member.name === name) return yield* member.stream;
      }
    } finally {
      feed.close();
    }
  },
});

/**
 * Parts the inputs into sessions, each of which opens as one recording: the parts of a capture or log, a log's
 * folder, or a log with its capture. A file that cannot be opened is a session of its own. Dumps go with each.
 */
export async function groupSessions<Given extends Input>(
  inputs: readonly Given[],
  options: ImportOptions = {},
  signal?: AbortSignal,
): Promise<InputSession<Given>[]> {
  const settings = { formats: FORMATS, feed: createFeed(() => undefined, signal), warn: () => undefined };
  // A stream can be read only once.
  const streams = inputs.filter(({ size }) => size === null);
  const dumps: File[] = [];
  try {
    const { timed, refusals, companions } = await surveyInputs(
      inputs.filter(({ size }) => size !== null),
      settings,
      async (source) => void dumps.push(source),
    );
    const scan = createScan(settings, async () => signal?.throwIfAborted());
    const logOf = new Map<Series, Series>();
    for (const log of timed.filter(canJoin)) {
      const captures = timed.filter((series) => isCapture(series) && !logOf.has(series));
      const search = await findAlignment([log], captures, options, scan).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
      });
      if (search?.pair) logOf.set(search.pair.capture, log);
    }
    const joined = new Set(logOf.values());
    const groups: { name: string; files: File[] }[] = timed
      .filter((series) => !joined.has(series))
      .map((series) => {
        const log = logOf.get(series);
        const sources = [...series.sources, ...(log?.sources ?? [])];
        const beside = companions.filter(({ of }) => sources.includes(of));
        return {
          name: log ? `${series.name} + ${log.name}` : series.name,
          files: [...sources, ...beside, ...dumps],
        };
      });
    groups.push(
      ...streams.map((input) => ({ name: input.name, files: [{ name: input.name, input }, ...dumps] })),
    );
    if (groups.length === 0 && dumps[0]) groups.push({ name: dumps[0].name, files: dumps });
    groups.push(...refusals.map((refusal) => ({ name: refusal.name, files: [refusal] })));
    const everyFile = new Set(groups.flatMap(({ files }) => files));
    const inputsOf = (files: readonly File[]): Input[] => {
      const isWhole = (input: Input): boolean =>
        [...everyFile].every((file) => file.input !== input || files.includes(file));
      return [...new Set(files.map((file) => (isWhole(file.input) ? file.input : extracted(file))))];
    };
    return groups
      .map(({ name, files }) => ({ name, inputs: inputsOf(files) }))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  } finally {
    settings.feed.close();
  }
}
