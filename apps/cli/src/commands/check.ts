import {
  CHECKS,
  checksMeant,
  parseRegister,
  type Register,
  runChecks,
  watchRecording,
} from "@dreamscope/analysis";
import { InputError } from "@dreamscope/core";
import { checkIdOf, type QueryFile } from "@dreamscope/sql";
import {
  type DataOrigin,
  describeLeftOut,
  leftOutOf,
  momentLinker,
  momentOfFinding,
  type Opened,
  type SessionRow,
} from "@dreamscope/workbench";
import { eachOption, openEach } from "../each";
import { readText } from "../files";
import { type GameDataFlags, gameDataFrom, gameDataOption, geometryFor } from "../game-data";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { type TestCase, writeJUnit } from "../junit";
import { baseUrlOption, originOf } from "../link-options";
import { EXIT, print, printError, printJson, printTable, printWarning, withProgress } from "../output";
import { JUNIT_REPORT, refuseToOverwrite } from "../overwriting";
import { readingCommand } from "../reading-command";
import {
  type CheckOutcome,
  checkJson,
  FINDINGS_SHOWN,
  printCheckReport,
  printFindings,
  testCases,
  withStatus,
} from "../reports/check-report";
import { checksFromQueries, readQueryFiles } from "../sql/query-files";

interface Flags extends ImportFlags, GameDataFlags {
  readonly register?: string;
  readonly json?: boolean;
  readonly junit?: string;
  readonly all?: boolean;
  readonly each?: boolean;
  readonly require?: string[];
  readonly sql?: string[];
  readonly baseUrl: string;
}

interface Settings {
  readonly register?: Register;
  readonly required: readonly string[];
  readonly queries: readonly QueryFile[];
  readonly flags: Flags;
  readonly origin: DataOrigin;
}

async function check(
  opened: Opened,
  settings: Settings,
  onProgress?: (share: number) => void,
): Promise<CheckOutcome> {
  const { recording } = opened;
  const { register, required, flags, origin } = settings;
  const options = { register, worldGeometry: await geometryFor(recording, flags) };
  const source = { name: recording.manifest.title, recording, report: () => runChecks(recording, options) };
  const own = await checksFromQueries(settings.queries, source);
  const checks = await watchRecording(recording, { ...options, checks: [...CHECKS, ...own] });
  for await (const frame of checks.advance()) onProgress?.(frame / Math.max(recording.frames, 1));
  const report = checks.report();
  const linkTo = momentLinker(opened, flags.baseUrl, origin);
  return {
    ...report,
    title: recording.manifest.title,
    findings: report.findings.map((finding) => ({ ...finding, link: linkTo(momentOfFinding(finding)) })),
    leftOut: leftOutOf(recording),
    required,
  };
}

const hasFailure = (outcome: CheckOutcome): boolean =>
  testCases(outcome).some((each) => each.outcome?.kind === "failure");

/** Why the run can count as neither a pass nor a failure, if so. */
function whyNoVerdict(outcome: CheckOutcome): string | undefined {
  const broken = outcome.checks.filter(({ error }) => error);
  if (broken.length > 0) return broken.map(({ id, error }) => `${id}: ${error}`).join("\n");
  if (outcome.leftOut.length > 0) return describeLeftOut(outcome.leftOut, "checked");
  if (withStatus(outcome, "not-checked").length < outcome.checks.length || hasFailure(outcome))
    return undefined;
  return `${outcome.title}: nothing was checked, as it holds nothing that a check can judge; --all says what each needs`;
}

function casesWithVerdict(outcome: CheckOutcome): TestCase[] {
  const cases = testCases(outcome);
  const message = cases.some((each) => each.outcome?.kind === "error") ? undefined : whyNoVerdict(outcome);
  return message ? [...cases, { name: "checks something", outcome: { kind: "error", message } }] : cases;
}

function reportUnmetRequirements({ checks, required }: CheckOutcome, prefix = ""): void {
  for (const { id, lacks } of checks) {
    if (lacks !== null && required.includes(id))
      printError(`${prefix}${id} is required, and was not checked. ${lacks}`);
  }
}

function warnOfUnusedEntries(outcomes: readonly CheckOutcome[], register: string | undefined): void {
  const uses = outcomes.flatMap(({ divergences }) => divergences).filter(({ builtIn }) => !builtIn);
  for (const id of new Set(uses.map((use) => use.id))) {
    if (uses.every((use) => use.id !== id || use.matches === 0))
      printWarning(`${register}: entry ${id} is unused: it matches no finding`);
  }
}

async function checkOne(inputs: string[], settings: Settings): Promise<void> {
  const { flags } = settings;
  const opened = await openArguments(inputs, importOptionsFrom(flags));
  const outcome = await withProgress("Checking", (onProgress) => check(opened, settings, onProgress));
  if (flags.junit !== undefined) await writeJUnit(flags.junit, outcome.title, casesWithVerdict(outcome));
  if (flags.json) printJson(checkJson(outcome));
  else printCheckReport(outcome, flags.all);
  warnOfUnusedEntries([outcome], flags.register);
  reportUnmetRequirements(outcome);
  const reason = whyNoVerdict(outcome);
  const hint = outcome.leftOut.length > 1 ? "\nTo check each session by itself, add --each." : "";
  if (reason) throw new InputError(reason + hint);
  if (hasFailure(outcome)) process.exitCode = EXIT.finding;
}

interface Row {
  readonly name: string;
  readonly error: string | null;
  readonly status: (typeof WORST_FIRST)[number];
  readonly outcome?: CheckOutcome;
}

const WORST_FIRST = ["error", "failed", "passed"] as const;

function toRow({ name, error: unread, result: outcome }: SessionRow<CheckOutcome>): Row {
  const error = unread ?? (outcome && whyNoVerdict(outcome)) ?? null;
  const status = error !== null ? "error" : outcome && hasFailure(outcome) ? "failed" : "passed";
  return { name, error, status, outcome };
}

function printRows(rows: readonly Row[], all?: boolean): void {
  const groups = WORST_FIRST.map((status) => rows.filter((row) => row.status === status));
  const counts = (outcome?: CheckOutcome) =>
    (["failed", "passed", "not-checked"] as const).map(
      (status) => outcome && withStatus(outcome, status).length,
    );
  for (const { name, outcome } of rows)
    printFindings(outcome?.findings.filter(({ accepted }) => all || !accepted) ?? [], all, `${name}: `);
  printTable([
    ["Recording", "Status", "Failed", "Passed", "Not checked", ""],
    ...groups
      .flat()
      .map(({ name, status, error, outcome }) => [
        name,
        status,
        ...counts(outcome),
        error ?? (outcome ? withStatus(outcome, "failed") : []).map(({ id }) => id).join(", "),
      ]),
  ]);
  const [errors, failed, passed] = groups.map(({ length }) => length);
  print(
    `\nOf ${rows.length} ${rows.length === 1 ? "recording" : "recordings"}, ${failed} failed, ${passed} passed and ${errors} could not be checked.`,
  );
}

function casesOfRow({ name, error, outcome }: Row): TestCase[] {
  if (!outcome) return [{ name: `reads ${name}`, outcome: { kind: "error", message: error ?? "" } }];
  return casesWithVerdict(outcome).map((each) => ({ ...each, name: `${name}: ${each.name}` }));
}

async function checkEach(inputs: string[], settings: Settings): Promise<void> {
  const { flags } = settings;
  const rows = (await openEach(inputs, importOptionsFrom(flags), (opened) => check(opened, settings))).map(
    toRow,
  );
  if (flags.junit !== undefined) await writeJUnit(flags.junit, inputs.join(", "), rows.flatMap(casesOfRow));
  if (!flags.json) printRows(rows, flags.all);
  else
    printJson({
      recordings: rows.map(({ outcome, ...row }) => ({ ...row, ...(outcome && checkJson(outcome)) })),
    });
  warnOfUnusedEntries(
    rows.flatMap(({ outcome }) => outcome ?? []),
    flags.register,
  );
  for (const { name, error, outcome } of rows) {
    if (outcome) reportUnmetRequirements(outcome, `${name}: `);
    if (outcome && error !== null) printError(error);
  }
  if (rows.some(({ status }) => status === "error")) process.exitCode = EXIT.unusable;
  else if (rows.some(({ status }) => status === "failed")) process.exitCode = EXIT.finding;
}

export const checkCommand = readingCommand(
  "check",
  "Check the input against the client's and the wire's contracts. Exits 1 on a finding that is not accepted.",
  "dreamscope check session.pcap",
  "dreamscope check captures --each",
  "dreamscope check run.mcap --register divergences.json --junit checks.xml",
)
  .option("--register <file>", "known divergences, whose findings are accepted")
  .option(
    "--require <check>",
    "fail if this check, or any of leash/*, is not checked; repeatable",
    (pattern, before: string[] = []) => [...before, pattern],
  )
  .option(
    "--sql <file-or-dir>",
    "also run these queries as checks: each row, with frame, guid and message, is a finding; repeatable",
    (place, before: string[] = []) => [...before, place],
  )
  .addOption(eachOption())
  .addOption(gameDataOption())
  .option("--json", "print JSON")
  .option("--junit <file>", "also write a JUnit report, with a test for each check")
  .option("--all", `list every finding, not ${FINDINGS_SHOWN} for each check, and why each was not checked`)
  .addOption(baseUrlOption())
  .action(async (inputs: string[], flags: Flags) => {
    await refuseToOverwrite(flags.junit, [...inputs, flags.register], JUNIT_REPORT);
    const { register: path } = flags;
    const register = path === undefined ? undefined : parseRegister(await readText(path), path);
    const queries = await readQueryFiles(flags.sql ?? []);
    const ids = [...CHECKS.map(({ id }) => id), ...queries.map(checkIdOf)];
    const required = (flags.require ?? []).flatMap((pattern) => checksMeant(pattern, undefined, ids));
    // A wrong folder is one error, and not one in each row.
    await gameDataFrom(flags);
    await (flags.each ? checkEach : checkOne)(inputs, {
      register,
      required,
      queries,
      flags,
      origin: originOf(inputs),
    });
  });
