import XmlBuilder from "fast-xml-builder";
import { writeText } from "./files";

export interface TestCase {
  readonly name: string;
  /** Absent for one that passed. */
  readonly outcome?: { readonly kind: "failure" | "error" | "skipped"; readonly message: string };
  readonly details?: readonly string[];
}

/** XML 1.0 has no way to write these characters, not even by number. */
const UNWRITABLE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const writable = (text: string): string => text.replace(UNWRITABLE, "\uFFFD");

function caseElement(suite: string, { name, outcome, details = [] }: TestCase): object {
  const attributes = { "@_classname": writable(suite), "@_name": writable(name) };
  const text = writable(details.join("\n"));
  if (!outcome) return text ? { ...attributes, "system-out": text } : attributes;
  return { ...attributes, [outcome.kind]: { "@_message": writable(outcome.message), "#text": text } };
}

export function writeJUnit(path: string, suite: string, cases: readonly TestCase[]): Promise<void> {
  const count = (kind: string): number => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  const totals = { "@_tests": cases.length, "@_failures": count("failure"), "@_errors": count("error") };
  const testsuite = {
    "@_name": writable(suite),
    ...totals,
    "@_skipped": count("skipped"),
    testcase: cases.map((each) => caseElement(suite, each)),
  };
  const builder = new XmlBuilder({
    format: true,
    ignoreAttributes: false,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return writeText(
    path,
    builder.build({
      "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
      testsuites: { "@_name": "dreamscope", ...totals, testsuite },
    }),
  );
}
