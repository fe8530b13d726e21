import type { Row, Target, Unit } from "./section";

const digits = (value: number): string =>
  value.toLocaleString(
    "en-US",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );

function amount(value: number, unit: Unit): string {
  if (unit === "count") return digits(value);
  if (unit === "ms") return value >= 1000 ? `${digits(value / 1000)} s` : `${digits(value)} ms`;
  if (value >= 1e6) return `${digits(value / 1e6)} MB`;
  return value >= 1000 ? `${digits(value / 1000)} kB` : `${digits(value)} B`;
}

/** Undefined for a row without a target. A figure that is not a number meets nothing. */
export function isMet({ ours, baseline, target }: Row): boolean | undefined {
  if (!target) return undefined;
  if ("atMost" in target) return ours <= target.atMost;
  const ratio = ours / (baseline?.value ?? Number.NaN);
  return "timesAtMost" in target ? ratio <= target.timesAtMost : 1 / ratio >= target.timesFaster;
}

const share = (ratio: number, asPercent: boolean): string =>
  asPercent ? `${digits(ratio * 100)}%` : `${digits(ratio)}×`;

function ratioOf({ unit, ours, baseline, target }: Row): string {
  if (!baseline) return "";
  if (target ? "timesFaster" in target : unit === "ms" && ours < baseline.value / 2)
    return `${digits(baseline.value / ours)}× faster`;
  const ratio = ours / baseline.value;
  return share(ratio, target && "timesAtMost" in target ? target.timesAtMost < 1 : ratio < 0.5);
}

function targetOf(target: Target, unit: Unit): string {
  if ("timesFaster" in target) return `${target.timesFaster}× faster`;
  if ("atMost" in target) return `at most ${amount(target.atMost, unit)}`;
  return `at most ${share(target.timesAtMost, target.timesAtMost < 1)}`;
}

const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

export const TABLE_HEAD = [
  line(["Measure", "Ours", "Baseline", "Ratio", "Target", "Result"]),
  line(["---", "--:", "---", "--:", "---", "---"]),
].join("\n");

export function tableLine(row: Row): string {
  const { measure, unit, ours, baseline, target } = row;
  return line([
    measure,
    amount(ours, unit),
    baseline ? `${amount(baseline.value, unit)} (${baseline.name})` : "",
    ratioOf(row),
    target ? targetOf(target, unit) : "",
    target ? (isMet(row) ? "met" : "**missed**") : "",
  ]);
}
