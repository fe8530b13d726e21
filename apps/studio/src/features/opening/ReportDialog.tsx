import type { SourceReport } from "@dreamscope/core";
import { Fragment, type ReactElement } from "react";
import { Dialog } from "../../bindings/Dialog";
import { Slots } from "../../bindings/Slots";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { formatBytes, formatCount, formatDuration, plural } from "../../ui/format";
import { JoinReport } from "./JoinReport";
import { warningsOf } from "./open";
import styles from "./opening.module.css";

function Section({ title, lines, tone }: { title: string; lines: readonly string[]; tone?: string }) {
  if (lines.length === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <h3 className={`heading ${tone ?? ""}`}>{title}</h3>
      <ul className={styles.lines}>
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

function describeProblems({ name, format, problems }: SourceReport): string[] {
  const unit = format.endsWith("-log") ? "line" : format.startsWith("pcap") ? "packet" : "record";
  return problems.map(({ record, cause }) => `${name}, ${unit} ${record}: ${cause}`);
}

function Sources({ sources }: { sources: readonly SourceReport[] }): ReactElement {
  return (
    <table className="table">
      <thead>
        <tr>
          {["File", "Format", "Size", "Records", "Skipped"].map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sources.map(({ name, sha256, format, bytes, records, skipped, counts }) => (
          <Fragment key={name + sha256}>
            <tr>
              <td>{name}</td>
              <td>{format}</td>
              <td className="mono">{formatBytes(bytes)}</td>
              <td className="mono">{formatCount(records)}</td>
              <td className="mono">{formatCount(skipped)}</td>
            </tr>
            {Object.values(counts).some((count) => count > 0) && (
              <tr>
                <td colSpan={5} className="muted">
                  {Object.entries(counts)
                    .filter(([, count]) => count > 0)
                    .map(([label, count]) => `${label}: ${formatCount(count)}`)
                    .join(" · ")}
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

/** What was read, what was skipped and why, and what the model takes for granted. */
export default function ReportDialog(): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const { title, durationSeconds, sources, assumptions, options, join, leftOut = [] } = recording.manifest;
  const facts = [
    plural(recording.frames, "frame"),
    durationSeconds === null ? "no clock" : formatDuration(durationSeconds),
    plural(recording.eventCount, "event"),
    plural(recording.directory.entities.length, "entity", "entities"),
  ];
  // Each file that was left out has a warning too, up to a limit.
  const warnings = warningsOf(recording).filter(
    (each) => leftOut.length === 0 || !each.startsWith("Left out "),
  );
  const settings = Object.entries(options.model ?? {}).map(([key, value]) => `${key}: ${value}`);
  return (
    <Dialog title={title} wide>
      <p>{facts.join(" · ")}</p>
      <p className="mono muted">{recording.id ?? "Unfinished, so it has no id yet."}</p>
      <Section title="Left out" tone="warn" lines={leftOut.map(({ name, reason }) => `${name}: ${reason}`)} />
      <Section title="Warnings" tone="warn" lines={warnings} />
      {join && <JoinReport join={join} />}
      <Slots of={studio.contributions.all("reportSections")} />
      {sources.length > 0 && <Sources sources={sources} />}
      <Section title="Could not be read" lines={sources.flatMap(describeProblems)} />
      <Section title="Model settings that were changed" lines={settings} />
      <Section title="Modelled values assume" lines={assumptions} />
    </Dialog>
  );
}
