import {
  type CheckReport,
  type CheckResult,
  checksMeant,
  type Finding,
  parseRegister,
  type Register,
  watchRecording,
} from "@dreamscope/analysis";
import { formatId, InputError } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { momentLinker, momentOfFinding } from "@dreamscope/workbench";
import { readText } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { type TestCase, writeJUnit } from "../junit";
import { baseUrlOption, originOf } from "../link-options";
import { EXIT, print, printError, printJson, printTable, printWarning, withProgress } from "../output";
import { JUNIT_REPORT, refuseToOverwrite } from "../overwriting";
import { readingCommand } from "../reading-command";

interface Flags extends ImportFlags {
  readonly register?: string;
  readonly json?: boolean;
  readonly junit?: string;
  readonly all?: boolean;
  readonly require?: string[];
  readonly baseUrl: string;
}

type Linked = Finding & { readonly link: string };

/** For each check, in the table for people. The rest are in `--all` and `--json`. */
const FINDINGS_SHOWN = 5;

const readRegister = async (path: string): Promise<Register> => parseRegister(await readText(path), path);

function check(recording: Recording, register: Register | undefined): Promise<CheckReport> {
  return withProgress("Checking", async (onProgress) => {
    const checks = await watchRecording(recording, { register });
    for await (const frame of checks.advance()) onProgress(frame / Math.max(recording.frames, 1));
    return checks.report();
  });
}

const idOf = (guid: number | null): string | null => (guid === null ? null : formatId(guid));

function heading({ frame, guid, name, count, lastFrame, accepted }: Finding): string {
  const parts = [`frame ${frame}`, [name, idOf(guid)].filter(Boolean).join(" ")];
  if (count > 1) parts.push(`${count} times up to frame ${lastFrame}`);
  if (accepted) parts.push(`accepted as ${accepted}`);
  return parts.filter(Boolean).join(", ");
}

function testCase(
  { id, status, lacks, error }: CheckResult,
  findings: readonly Linked[],
  required: readonly string[],
): TestCase {
  const own = findings.filter((finding) => finding.check === id);
  const details = own.map((finding) => `${heading(finding)}: ${finding.message}\n${finding.link}`);
  const failing = own.find((finding) => !finding.accepted);
  if (failing)
    return {
      name: id,
      details,
      outcome: { kind: "failure", message: `${heading(failing)}: ${failing.message}` },
    };
  if (status === "passed") return { name: id, details };
  return {
    name: id,
    details,
    outcome: { kind: error ? "error" : required.includes(id) ? "failure" : "skipped", message: lacks ?? "" },
  };
}

function printFindings(id: string, findings: readonly Linked[], all = false): void {
  const own = findings.filter((finding) => finding.check === id);
  const failingFirst = own.toSorted((a, b) => Number(a.accepted !== null) - Number(b.accepted !== null));
  const shown = all ? failingFirst : failingFirst.slice(0, FINDINGS_SHOWN);
  for (const finding of shown) print(`\n${id}: ${heading(finding)}\n  ${finding.message}\n  ${finding.link}`);
  if (shown.length < own.length) print(`\n${id}: ${own.length - shown.length} more; --all lists them`);
}

function printReport({ checks }: CheckReport, findings: readonly Linked[], all?: boolean): void {
  const withStatus = (status: CheckResult["status"]) => checks.filter((result) => result.status === status);
  printTable([
    ["Check", "Status", "Cases", ""],
    ...checks.map(({ id, status, cases, lacks }) => [id, status.replace("-", " "), cases, lacks ?? ""]),
  ]);
  for (const { id } of checks) printFindings(id, findings, all);
  const [failed, passed, unchecked] = [withStatus("failed"), withStatus("passed"), withStatus("not-checked")];
  print(`\n${failed.length} failed, ${passed.length} passed, ${unchecked.length} not checked`);
}

function toJson({ checks, divergences, gaps }: CheckReport, findings: readonly Linked[]) {
  return {
    checks,
    findings: findings.map((finding) => ({
      ...finding,
      guid: idOf(finding.guid),
      occurrences: finding.occurrences.map((each) => ({ ...each, guid: idOf(each.guid) })),
    })),
    register: divergences,
    unused: divergences.filter(({ matches }) => matches === 0).map(({ id }) => id),
    gaps,
  };
}

export const checkCommand = readingCommand(
  "check",
  "Hold the input to the client's and the wire's contracts. Exits 1 on a finding that is not accepted.",
  "dreamscope check session.pcap",
  "dreamscope check run.mcap --register divergences.json --junit checks.xml",
)
  .option("--register <file>", "known divergences, whose findings are accepted")
  .option(
    "--require <check>",
    "fail if this check, or any of leash/*, is not checked; repeatable",
    (pattern, before: string[] = []) => [...before, pattern],
  )
  .option("--json", "print JSON")
  .option("--junit <file>", "also write a JUnit report, with a test for each check")
  .option("--all", `list every finding, not ${FINDINGS_SHOWN} for each check`)
  .addOption(baseUrlOption())
  .action(async (inputs: string[], flags: Flags) => {
    await refuseToOverwrite(flags.junit, [...inputs, flags.register], JUNIT_REPORT);
    const register = flags.register === undefined ? undefined : await readRegister(flags.register);
    const required = (flags.require ?? []).flatMap((pattern) => checksMeant(pattern));
    const opened = await openArguments(inputs, importOptionsFrom(flags));
    const report = await check(opened.recording, register);
    const linkTo = momentLinker(opened, flags.baseUrl, originOf(inputs));
    const findings = report.findings.map((finding) => ({
      ...finding,
      link: linkTo(momentOfFinding(finding)),
    }));
    const cases = report.checks.map((result) => testCase(result, findings, required));
    if (flags.junit !== undefined) await writeJUnit(flags.junit, opened.recording.manifest.title, cases);
    if (flags.json) printJson(toJson(report, findings));
    else printReport(report, findings, flags.all);
    for (const { id, builtIn, matches } of report.divergences) {
      if (!builtIn && matches === 0)
        printWarning(`${flags.register}: entry ${id} is unused: it matches no finding`);
    }
    for (const { id, lacks } of report.checks) {
      if (lacks !== null && required.includes(id))
        printError(`${id} is required, and was not checked. ${lacks}`);
    }
    const broken = report.checks.filter(({ error }) => error);
    if (broken.length > 0) throw new InputError(broken.map(({ id, error }) => `${id}: ${error}`).join("\n"));
    if (cases.some(({ outcome }) => outcome?.kind === "failure")) process.exitCode = EXIT.finding;
  });
