import type { CheckReport, CheckResult, Finding } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import type { LeftOut } from "@dreamscope/workbench";
import type { TestCase } from "../junit";
import { print, printTable } from "../output";
import { leftOutCase } from "./left-out";

export type LinkedFinding = Finding & { readonly link: string };

export interface CheckOutcome extends Omit<CheckReport, "findings"> {
  readonly title: string;
  readonly findings: readonly LinkedFinding[];
  readonly leftOut: readonly LeftOut[];
  /** The checks that fail if they were not checked. */
  readonly required: readonly string[];
}

/** For each check, in the report for people. The rest are in `--all` and `--json`. */
export const FINDINGS_SHOWN = 5;

const idOf = (guid: number | null): string | null => (guid === null ? null : formatId(guid));

export const withStatus = ({ checks }: CheckOutcome, status: CheckResult["status"]): CheckResult[] =>
  checks.filter((result) => result.status === status);

function heading({ frame, guid, name, count, lastFrame, accepted }: Finding): string {
  const parts = [`frame ${frame}`, [name, idOf(guid)].filter(Boolean).join(" ")];
  if (count > 1) parts.push(`${count} times up to frame ${lastFrame}`);
  if (accepted) parts.push(`accepted as ${accepted}`);
  return parts.filter(Boolean).join(", ");
}

function testCase({ id, status, lacks, error }: CheckResult, { findings, required }: CheckOutcome): TestCase {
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
  const kind = error ? "error" : required.includes(id) ? "failure" : "skipped";
  return { name: id, details, outcome: { kind, message: lacks ?? "" } };
}

export const testCases = (outcome: CheckOutcome): TestCase[] => [
  ...outcome.checks.map((result) => testCase(result, outcome)),
  ...outcome.leftOut.map(leftOutCase),
];

/** Prints the findings check by check. */
export function printFindings(findings: readonly LinkedFinding[], all = false, prefix = ""): void {
  for (const id of new Set(findings.map(({ check }) => check))) {
    const own = findings.filter(({ check }) => check === id);
    const shown = all ? own : own.slice(0, FINDINGS_SHOWN);
    for (const finding of shown)
      print(`${prefix}${id}: ${heading(finding)}\n  ${finding.message}\n  ${finding.link}\n`);
    if (shown.length < own.length)
      print(`${prefix}${id}: ${own.length - shown.length} more; --all lists them\n`);
  }
}

/** Failures come first. Only `all` says why each check was not checked. */
export function printCheckReport(outcome: CheckOutcome, all = false): void {
  const { findings, leftOut } = outcome;
  const [failed, passed] = [withStatus(outcome, "failed"), withStatus(outcome, "passed")];
  const unchecked = withStatus(outcome, "not-checked");
  printFindings(
    findings.filter(({ accepted }) => !accepted),
    all,
  );
  const rows = [...failed, ...passed, ...(all ? unchecked : [])];
  if (rows.length > 0) {
    printTable([
      ["Check", "Status", "Cases", ""],
      ...rows.map(({ id, status, cases, lacks }) => [id, status.replace("-", " "), cases, lacks ?? ""]),
    ]);
    print("");
  }
  printFindings(
    findings.filter(({ accepted }) => accepted),
    all,
  );
  if (leftOut.length > 0) {
    printTable([["Left out", "Reason"], ...leftOut.map(({ name, reason }) => [name, reason])]);
    print("");
  }
  const hint = unchecked.length > 0 && !all ? " (--all says why)" : "";
  const left =
    leftOut.length > 0 ? `; ${leftOut.length} ${leftOut.length === 1 ? "input" : "inputs"} left out` : "";
  print(`${failed.length} failed, ${passed.length} passed, ${unchecked.length} not checked${hint}${left}`);
}

export function checkJson({ checks, findings, divergences, gaps, leftOut }: CheckOutcome): object {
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
    leftOut,
  };
}
