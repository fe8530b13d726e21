import {
  type Arrivals,
  arrivalsOf,
  type CompareOptions,
  type CompareResult,
  comparePaired,
  DEFAULT_TOLERANCE,
  type Divergence,
  type Match,
  type Pairing,
  pairRuns,
  type SideBySide,
  sideBySide,
} from "@dreamscope/analysis";
import { formatId, type Guid, InputError } from "@dreamscope/core";
import { ALIGNMENT_MODES, linkUrl } from "@dreamscope/evidence";
import {
  comparisonWith,
  describeLeftOut,
  divergenceLink,
  leftOutOf,
  nameData,
  refusedModelSettings,
  titleWithModel,
} from "@dreamscope/workbench";
import { Command, Option } from "commander";
import { type ImportFlags, importOptionsFrom, withImportOptions } from "../import-options";
import { openArguments } from "../inputs";
import { writeJUnit } from "../junit";
import { baseUrlOption, originOf } from "../link-options";
import { EXIT, printJson, printWarning, withProgress } from "../output";
import { JUNIT_REPORT, refuseToOverwrite } from "../overwriting";
import { examples } from "../reading-command";
import { diffJson, printDiff, printDiffMarkdown, summaryLines } from "../reports/diff-report";
import { leftOutCase } from "../reports/left-out";
import { asCount, asGuid, asNonNegative, asNumber, expected, frameIn } from "../values";
import { whereFilter } from "../where";

interface Flags extends ImportFlags {
  readonly tolerance: number;
  readonly align?: (typeof ALIGNMENT_MODES)[number] | "clock";
  readonly playerB?: Guid;
  readonly where?: string;
  readonly shift?: number;
  readonly on?: string;
  readonly match?: Match[];
  readonly with?: string[];
  readonly limit: number;
  readonly frame?: number;
  readonly frameB?: number;
  readonly entity?: Guid;
  readonly whole?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly junit?: string;
  readonly baseUrl: string;
}

function asMatch(text: string, before: Match[] = []): Match[] {
  const [a, b, extra] = text.split("=").map(asGuid);
  return a && b && extra === undefined ? [...before, { a, b }] : expected("GUID_IN_A=GUID_IN_B");
}

function compareOptions(
  { align, shift, on, match, tolerance, playerB }: Flags,
  oneInput: boolean,
): CompareOptions {
  const unstated = !oneInput ? "auto" : playerB === undefined ? "frame" : "clock";
  const mode = align ?? (on !== undefined ? "event" : shift !== undefined ? "frame" : unstated);
  if (on !== undefined && mode !== "event") throw new InputError("--on goes with --align event");
  if (shift !== undefined && mode !== "frame" && mode !== "time") {
    throw new InputError("--shift goes with --align frame or --align time");
  }
  return { alignment: { mode, offset: shift, on }, matches: match, tolerance };
}

/** The model's settings apply to B alone, which makes B the what-if of A. */
async function openBoth(inputA: string, inputB: string | undefined, flags: Flags) {
  const { model, ...shared } = importOptionsFrom(flags);
  if (inputB === undefined && !model && flags.playerB === undefined) {
    throw new InputError(
      "give a second input, or a model setting such as --far-distance 80 for a what-if, or --player-b",
    );
  }
  for (const { message } of refusedModelSettings(model ?? {})) printWarning(message);
  const [argsA, argsB] = [inputA, inputB ?? inputA].map((input) => [input, ...(flags.with ?? [])]) as [
    string[],
    string[],
  ];
  const a = await openArguments(argsA, shared);
  const onlyB = { ...(model && { model }), ...(flags.playerB && { player: flags.playerB }) };
  const b = await openArguments(argsB, { ...shared, ...onlyB });
  if (model && !(await b.recording.directory()).provenances.includes("modelled")) {
    throw new InputError("the model's settings change nothing here: a what-if needs a packet capture", {
      file: argsB[0],
    });
  }
  const dataA = nameData(a, originOf(argsA));
  return { a: a.recording, b: b.recording, dataA, dataB: nameData(b, originOf(argsB)) };
}

async function tableOf(pairing: Pairing, flags: Flags, first: Divergence | undefined): Promise<SideBySide> {
  const frame = frameIn(
    pairing.a.recording,
    flags.frame ?? first?.frame ?? Math.max(pairing.a.overlap.to, 0),
  );
  const frameB = flags.frameB === undefined ? undefined : frameIn(pairing.b.recording, flags.frameB);
  const { event, eventB } = (flags.frame === undefined && frameB === undefined && first) || {};
  const guid = flags.entity ?? first?.guid ?? undefined;
  const table = await sideBySide(pairing, { frame, frameB, event, eventB, guid });
  return { ...table, b: { ...table.b, title: titleWithModel(pairing.b.recording.manifest) } };
}

/** With `--whole`, frames that only one run covers are a difference too. */
function judgeWhole(result: CompareResult): CompareResult {
  if (!result.equal || result.notes.length === 0) return result;
  return {
    ...result,
    equal: false,
    verdict: "The runs agree where both were compared, but not all of each was.",
  };
}

/** With two players, what is listed is A's player as the two clients saw them, unless the flags say otherwise. */
function subjectOf(
  { entity, where }: Flags,
  arrivals: readonly Arrivals[],
): { entity?: Guid; where?: string } {
  const subject = entity ?? arrivals[0]?.guid;
  if (arrivals.length === 0 || subject === undefined) return { entity, where };
  return where === undefined ? { entity: subject, where: `guid:${formatId(subject)}` } : { entity, where };
}

async function diff(inputA: string, inputB: string | undefined, flags: Flags): Promise<void> {
  const options = compareOptions(flags, inputB === undefined);
  whereFilter(flags.where);
  await refuseToOverwrite(flags.junit, [inputA, inputB], JUNIT_REPORT);
  const { a, b, dataA, dataB } = await openBoth(inputA, inputB, flags);
  const pairing = await pairRuns(a, b, options);
  const arrivals = await arrivalsOf(pairing);
  const { entity, where } = subjectOf(flags, arrivals);
  const compared = await withProgress("Comparing", (onProgress) =>
    comparePaired(pairing, {
      limit: Math.max(flags.limit, 1),
      where: whereFilter(where, a),
      count: true,
      onFrame: (frame) => onProgress(frame / a.frames),
    }),
  );
  const result = flags.whole ? judgeWhole(compared) : compared;
  const first = result.divergences[0] ?? result.firstDivergence ?? undefined;
  const link = first
    ? linkUrl(divergenceLink(dataA, comparisonWith(dataB, result), first), flags.baseUrl)
    : null;
  const leftOut = leftOutOf(a, b);
  const table = await tableOf(pairing, { ...flags, entity }, first);
  const report = { result, table, link, arrivals, leftOut, where };
  if (flags.junit !== undefined) {
    const outcome = result.equal ? undefined : { kind: "failure" as const, message: result.verdict };
    const details = [...summaryLines(report), ...result.notes, ...result.oneSided, link ?? ""];
    await writeJUnit(flags.junit, a.manifest.title, [
      { name: `equals ${b.manifest.title}`, outcome, details },
      ...leftOut.map(leftOutCase),
    ]);
  }
  for (const note of [...result.notes, ...result.oneSided]) printWarning(note);
  if (flags.json) printJson(diffJson(report));
  else (flags.markdown ? printDiffMarkdown : printDiff)(report);
  if (leftOut.length > 0) throw new InputError(describeLeftOut(leftOut, "compared"));
  if (!result.equal) process.exitCode = EXIT.finding;
}

export const diffCommand = withImportOptions(
  new Command("diff")
    .description("Compare two runs, or a packet capture with a what-if of it. Exits 1 if they differ.")
    .argument("<a>", "a file, a folder or a recording's URL")
    .argument("[b]", "the same; A again by default. The model's settings apply to B alone")
    .option("--tolerance <metres>", "how far apart two positions may be", asNonNegative, DEFAULT_TOLERANCE)
    .addOption(
      new Option("--align <mode>", "how to line the runs up (default: auto)").choices([
        ...ALIGNMENT_MODES,
        "clock",
      ]),
    )
    .option("--shift <n>", "B's clock less A's, in frames, or in seconds with --align time", asNumber)
    .option("--on <filter>", "align on the first event in each run that matches")
    .option("--match <a=b>", "pair two GUIDs; repeatable", asMatch)
    .option(
      "--with <dumps>",
      "cell or object dumps for both runs; repeatable",
      (path, before: string[] = []) => [...before, path],
    )
    .option("--player-b <guid>", "whose session run B follows, to compare two clients of one capture", asGuid)
    .option("--where <filter>", "list only the divergences that match, such as path:arm")
    .option("--limit <n>", "how many divergences to list", asCount, 1)
    .option("--whole", "fail too if either run has frames that were not compared")
    .option("--frame <n>", "A's frame for the table (default: the first divergence)", asCount)
    .option("--frame-b <n>", "B's frame for the table (default: the aligned one)", asCount)
    .option("--entity <guid>", "A's entity or item for the table", asGuid)
    .option("--json", "print JSON")
    .addOption(new Option("--markdown", "print Markdown, for an issue").conflicts("json"))
    .option("--junit <file>", "also write a JUnit report")
    .addOption(baseUrlOption()),
)
  .addHelpText(
    "after",
    examples(
      "dreamscope diff before.mcap after.mcap --tolerance 0.05",
      "dreamscope diff session.pcap --far-distance 80 --where path:arm --limit 20",
      "dreamscope diff server.pcap --player 0x50000011 --player-b 0x50000022",
      "dreamscope diff retail.log resolves.jsonl --with cells --frame 7 --frame-b 2 --markdown",
    ),
  )
  .action(diff);
