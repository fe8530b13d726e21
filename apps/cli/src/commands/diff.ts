import {
  type CompareOptions,
  type CompareResult,
  columnHeading,
  comparePaired,
  DEFAULT_TOLERANCE,
  type Divergence,
  describeAlignment,
  type Match,
  type Pairing,
  pairRuns,
  type SideBySide,
  sideBySide,
  sideBySideMarkdown,
} from "@dreamscope/analysis";
import { escapeMarkdown, formatId, type Guid, InputError } from "@dreamscope/core";
import { ALIGNMENT_MODES, linkUrl } from "@dreamscope/evidence";
import { comparisonWith, divergenceLink, nameData, titleWithModel } from "@dreamscope/workbench";
import { Command, Option } from "commander";
import { type ImportFlags, importOptionsFrom, withImportOptions } from "../import-options";
import { openArguments } from "../inputs";
import { writeJUnit } from "../junit";
import { baseUrlOption, originOf } from "../link-options";
import { EXIT, print, printJson, printTable, printWarning, withProgress } from "../output";
import { JUNIT_REPORT, refuseToOverwrite } from "../overwriting";
import { examples } from "../reading-command";
import { asCount, asGuid, asNonNegative, asNumber, expected, frameIn } from "../values";

interface Flags extends ImportFlags {
  readonly tolerance: number;
  readonly align?: (typeof ALIGNMENT_MODES)[number];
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

function compareOptions({ align, shift, on, match, tolerance }: Flags, isWhatIf: boolean): CompareOptions {
  const mode = align ?? (on !== undefined ? "event" : shift !== undefined || isWhatIf ? "frame" : "auto");
  if (on !== undefined && mode !== "event") throw new InputError("--on goes with --align event");
  if (shift !== undefined && (mode === "event" || mode === "auto")) {
    throw new InputError("--shift goes with --align frame or --align time");
  }
  return { alignment: { mode, offset: shift, on }, matches: match, tolerance };
}

/** The model's settings apply to B alone, which makes B the what-if of A. */
async function openBoth(inputA: string, inputB: string | undefined, flags: Flags) {
  const { model, ...shared } = importOptionsFrom(flags);
  if (inputB === undefined && !model) {
    throw new InputError("give a second input, or a model setting such as --far-distance 80 for a what-if");
  }
  const [argsA, argsB] = [inputA, inputB ?? inputA].map((input) => [input, ...(flags.with ?? [])]) as [
    string[],
    string[],
  ];
  const a = await openArguments(argsA, shared);
  const b = await openArguments(argsB, model ? { ...shared, model } : shared);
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
  const table = await sideBySide(pairing, { frame, frameB, guid: flags.entity ?? first?.guid ?? undefined });
  return { ...table, b: { ...table.b, title: titleWithModel(pairing.b.recording.manifest) } };
}

const withHexGuid = <Value extends Divergence>(value: Value) => ({
  ...value,
  guid: value.guid === null ? null : formatId(value.guid),
});

const lineOf = ({ frame, guid, message }: Divergence): string =>
  `Frame ${frame}${guid === null ? "" : `, ${formatId(guid)}`}: ${message}`;

function summaryLines(result: CompareResult): string[] {
  const { verdict, alignment, divergences, firstDelta, nothingInCommon } = result;
  if (nothingInCommon) return [verdict];
  const delta =
    firstDelta && !divergences.includes(firstDelta) ? [`First differing delta. ${firstDelta.message}`] : [];
  return [verdict, describeAlignment(alignment), ...divergences.map(lineOf), ...delta];
}

function printForPeople(result: CompareResult, table: SideBySide, link: string | null): void {
  for (const line of summaryLines(result)) print(line);
  if (table.rows.length > 0) {
    print("");
    printTable([
      [table.subject ?? "", columnHeading("A", table.a), columnHeading("B", table.b), "Difference"],
      ...table.rows.map(({ label, a, b, difference }) => [label, a, b, difference]),
    ]);
  }
  if (link) print(`\n${link}`);
}

function printMarkdown(result: CompareResult, table: SideBySide, link: string | null): void {
  print(summaryLines(result).map(escapeMarkdown).join("\n\n"));
  if (table.rows.length > 0) print(`\n${sideBySideMarkdown(table).trimEnd()}`);
  if (link) print(`\n[Open the comparison](<${link}>)`);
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

async function diff(inputA: string, inputB: string | undefined, flags: Flags): Promise<void> {
  const options = compareOptions(flags, inputB === undefined);
  await refuseToOverwrite(flags.junit, [inputA, inputB], JUNIT_REPORT);
  const { a, b, dataA, dataB } = await openBoth(inputA, inputB, flags);
  const pairing = await pairRuns(a, b, options);
  const compared = await withProgress("Comparing", (onProgress) =>
    comparePaired(pairing, {
      limit: Math.max(flags.limit, 1),
      onFrame: (frame) => onProgress(frame / a.frames),
    }),
  );
  const result = flags.whole ? judgeWhole(compared) : compared;
  const [first] = result.divergences;
  const link = first
    ? linkUrl(divergenceLink(dataA, comparisonWith(dataB, result), first), flags.baseUrl)
    : null;
  const table = await tableOf(pairing, flags, first);
  if (flags.junit !== undefined) {
    const outcome = result.equal ? undefined : { kind: "failure" as const, message: result.verdict };
    const details = [...summaryLines(result), ...result.notes, link ?? ""];
    await writeJUnit(flags.junit, a.manifest.title, [
      { name: `equals ${b.manifest.title}`, outcome, details },
    ]);
  }
  for (const note of result.notes) printWarning(note);
  if (flags.json) {
    printJson({
      ...result,
      firstDivergence: first ? withHexGuid(first) : null,
      divergences: result.divergences.map(withHexGuid),
      firstDelta: result.firstDelta && withHexGuid(result.firstDelta),
      matches: result.matches.map((match) => ({ a: formatId(match.a), b: formatId(match.b) })),
      table,
      link,
    });
  } else (flags.markdown ? printMarkdown : printForPeople)(result, table, link);
  if (!result.equal) process.exitCode = EXIT.finding;
}

export const diffCommand = withImportOptions(
  new Command("diff")
    .description("Compare two runs, or a packet capture with a what-if of it. Exits 1 if they differ.")
    .argument("<a>", "a file, a folder or a recording's URL")
    .argument("[b]", "the same; A again by default. The model's settings apply to B alone")
    .option("--tolerance <metres>", "how far apart two positions may be", asNonNegative, DEFAULT_TOLERANCE)
    .addOption(
      new Option("--align <mode>", "how to line the runs up (default: auto)").choices(ALIGNMENT_MODES),
    )
    .option("--shift <n>", "B's clock less A's, in frames, or in seconds with --align time", asNumber)
    .option("--on <filter>", "align on the first event in each run that matches")
    .option("--match <a=b>", "pair two GUIDs; repeatable", asMatch)
    .option(
      "--with <dumps>",
      "cell or object dumps for both runs; repeatable",
      (path, before: string[] = []) => [...before, path],
    )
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
      "dreamscope diff session.pcap --far-distance 80",
      "dreamscope diff retail.log resolves.jsonl --with cells --frame 7 --frame-b 2 --markdown",
    ),
  )
  .action(diff);
