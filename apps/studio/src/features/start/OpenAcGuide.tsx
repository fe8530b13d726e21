import { ClipboardCopy } from "lucide-react";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { copyText } from "../../ui/clipboard";
import { IconButton } from "../../ui/IconButton";
import styles from "./start.module.css";

const VARIABLES = ["OPENAC_POSITION_LOG", "OPENAC_PROBE_OBJECTS", "OPENAC_MOTION_LOG"];

const SHELLS = {
  PowerShell: VARIABLES.map((name) => `$env:${name} = "1"`).join("\n"),
  sh: VARIABLES.map((name) => `export ${name}=1`).join("\n"),
};

const FOLDERS = {
  Windows: "%LOCALAPPDATA%\\openac-rust",
  macOS: "~/Library/Application Support/openac-rust",
  Linux: "~/.local/share/openac-rust",
};

function Commands({ shell, text }: { shell: string; text: string }): ReactElement {
  const { notices } = useStudio();
  const copy = () =>
    copyText(`${text}\n`).then(() => notices.notify(`Copied the lines for ${shell}.`), notices.reportError);
  return (
    <figure className={styles.commands} aria-label={shell}>
      <figcaption className="row muted">
        <span className="grow">{shell}</span>
        <IconButton quiet label={`Copy the lines for ${shell}`} onClick={copy}>
          <ClipboardCopy />
        </IconButton>
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}

export function OpenAcGuide(): ReactElement {
  return (
    <section className="stack" aria-label="Record a session of OpenAC">
      <h3 className="heading">Record a session of OpenAC</h3>
      <ol className={styles.steps}>
        <li className="stack">
          <p>
            <strong>1. Turn the log on.</strong> Set these, and start the launcher from the same terminal.
          </p>
          <div className={styles.shells}>
            {Object.entries(SHELLS).map(([shell, text]) => (
              <Commands key={shell} shell={shell} text={text} />
            ))}
          </div>
          <p className="muted">
            Add <code>OPENAC_PROBE_NET=1</code> for network counters.
          </p>
        </li>
        <li className="stack">
          <p>
            <strong>2. Drop the session's folder here,</strong> with a capture of it if you have one. It is{" "}
            <code>logs/SERVER/CHARACTER/START TIME</code> under:
          </p>
          <dl className={styles.folders}>
            {Object.entries(FOLDERS).map(([system, folder]) => (
              <div key={system} className="row">
                <dt className="muted">{system}</dt>
                <dd className="mono">{folder}</dd>
              </div>
            ))}
          </dl>
          <p className="muted">
            Or let <code>dreamscope open --latest</code> find it. The log's format is from OpenAC's source: no
            real log has been tried.
          </p>
        </li>
      </ol>
    </section>
  );
}
