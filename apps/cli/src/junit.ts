import { writeText } from "./files";

export interface TestCase {
  readonly name: string;
  /** Absent for one that passed. */
  readonly outcome?: { readonly kind: "failure" | "error" | "skipped"; readonly message: string };
  readonly details?: readonly string[];
}

/** XML 1.0 has no way to write these characters, not even by number. */
const UNWRITABLE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const escapeXml = (text: string): string =>
  text.replace(UNWRITABLE, "\uFFFD").replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function caseXml(suite: string, { name, outcome, details = [] }: TestCase): string {
  const open = `    <testcase classname="${escapeXml(suite)}" name="${escapeXml(name)}"`;
  const text = escapeXml(details.join("\n"));
  if (!outcome && !text) return `${open}/>`;
  const inner = outcome
    ? `<${outcome.kind} message="${escapeXml(outcome.message)}">${text}</${outcome.kind}>`
    : `<system-out>${text}</system-out>`;
  return `${open}>\n      ${inner}\n    </testcase>`;
}

export function writeJUnit(path: string, suite: string, cases: readonly TestCase[]): Promise<void> {
  const count = (kind: string) => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="dreamscope" ${totals}>`,
    `  <testsuite name="${escapeXml(suite)}" ${totals} skipped="${count("skipped")}">`,
    ...cases.map((each) => caseXml(suite, each)),
    "  </testsuite>",
    "</testsuites>\n",
  ];
  return writeText(path, lines.join("\n"));
}
