import { READY_QUERIES, SCHEMA } from "@dreamscope/sql";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import styles from "./query.module.css";
import { QueryChecks } from "./query-checks";
import { QueryDraft, showAndRun, showQuery } from "./query-runner";

function Ready(): ReactElement {
  const studio = useStudio();
  const draft = useValue(useFeatureState(QueryDraft).sql$);
  return (
    <ul aria-label="Ready queries">
      {READY_QUERIES.map(({ title, sql }) => (
        <li key={title}>
          <button
            type="button"
            className={styles.entry}
            aria-current={sql === draft}
            onClick={() => showAndRun(studio, sql)}
          >
            {title}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The event types that this recording lacks come last. */
function Tables(): ReactElement {
  const studio = useStudio();
  const counts: Record<string, number | undefined> = useRecording().directory.types;
  const isEmpty = ({ name, ofEvents }: (typeof SCHEMA)[number]): number => Number(ofEvents && !counts[name]);
  return (
    <div>
      {SCHEMA.toSorted((a, b) => isEmpty(a) - isEmpty(b)).map(({ name, about, columns, ofEvents }) => (
        <details key={name} className={styles.table}>
          <summary className={styles.entry}>
            <code>{name}</code>
            {ofEvents && <span className="muted">{formatCount(counts[name] ?? 0)}</span>}
          </summary>
          <p className="muted">{about}</p>
          <button
            type="button"
            className="link"
            onClick={() => showAndRun(studio, `SELECT * FROM ${name} LIMIT 100`)}
          >
            Show its first rows
          </button>
          <ul aria-label={`Columns of ${name}`}>
            {columns.map((column) => (
              <li key={column.name} className="row" title={column.type}>
                <code>{column.name}</code>
                <span className="truncate muted">{column.type}</span>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}

function Checks(): ReactElement {
  const studio = useStudio();
  const checks = useFeatureState(QueryChecks);
  return (
    <div>
      <ul aria-label="SQL checks">
        {useValue(checks.files$).map(({ name, sql }) => (
          <li key={name} className="row">
            <button
              type="button"
              className={`truncate ${styles.entry}`}
              onClick={() => showQuery(studio, sql)}
            >
              {name}
            </button>
            <IconButton quiet label={`Remove ${name}`} onClick={() => checks.remove(name)}>
              <X />
            </IconButton>
          </li>
        ))}
      </ul>
      <div className={`stack ${styles.hint}`}>
        <p className="muted">Each row of a .sql file, with frame, guid and message, becomes a finding.</p>
        <button
          type="button"
          className="button"
          onClick={() => checks.load().catch(studio.notices.reportError)}
        >
          Load checks…
        </button>
      </div>
    </div>
  );
}

const LISTS = { Ready, Tables, Checks };

export function Sidebar(): ReactElement {
  const [shown, setShown] = useState<keyof typeof LISTS>("Ready");
  const List = LISTS[shown];
  return (
    <div className={styles.column}>
      <div className={`row ${styles.bar}`}>
        {(Object.keys(LISTS) as (keyof typeof LISTS)[]).map((name) => (
          <button
            key={name}
            type="button"
            className="button quiet"
            aria-pressed={name === shown}
            onClick={() => setShown(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div className={styles.lists}>
        <List />
      </div>
    </div>
  );
}
