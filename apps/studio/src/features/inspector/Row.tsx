import { isMeasureName } from "@dreamscope/core";
import type { PinSubject } from "@dreamscope/evidence";
import { ChartLine } from "lucide-react";
import { createContext, memo, type ReactElement, type ReactNode, use } from "react";
import { useStudio } from "../../bindings/use-studio";
import { PinButton } from "../links";
import styles from "./inspector.module.css";

/** What the paths of the rows below lead into. */
export const SubjectContext = createContext<PinSubject>({ kind: "world" });

export interface RowProps {
  readonly label: ReactNode;
  /** Shown as unknown when undefined. */
  readonly value: ReactNode;
  /** The value's path for a pin. A measure's name can be plotted too. */
  readonly path?: string;
  /** What it was a frame ago, where that differs. */
  readonly was?: string;
  readonly emphasis?: "decisive" | "faint" | "new";
}

const Actions = memo(function Actions({ path, name }: { path: string; name?: string }): ReactElement {
  const studio = useStudio();
  const subject = use(SubjectContext);
  return (
    <span className={styles.actions}>
      {subject.kind === "entity" && isMeasureName(path) && (
        <button
          type="button"
          className={styles.plot}
          aria-label={`Plot ${name}`}
          title="Plot over time"
          onClick={() => studio.view.plot(path)}
        >
          <ChartLine />
        </button>
      )}
      <PinButton subject={subject} path={path} label={name} />
    </span>
  );
});

/** Most rows hold still from one frame to the next. */
export const Row = memo(function Row({ label, value, path, was, emphasis }: RowProps): ReactElement {
  const name = typeof label === "string" ? label : path;
  return (
    <div className={styles.row} data-pinnable data-changed={was !== undefined} data-emphasis={emphasis}>
      <span className={styles.label}>{label}</span>
      {path && <Actions path={path} name={name} />}
      <span
        className={`${styles.value} ${value === undefined ? "muted" : "mono"}`}
        title={was && `A frame ago: ${was}`}
      >
        {value ?? "unknown"}
        {was !== undefined && <span className="visually-hidden">{`, changed from ${was}`}</span>}
      </span>
    </div>
  );
});
