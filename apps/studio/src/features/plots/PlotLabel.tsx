import type { Plot } from "@dreamscope/evidence";
import { Pin, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useMoment, useStudio, useView } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { replacePlot } from "./plot-list";
import styles from "./plots.module.css";

interface Props {
  readonly plot: Plot;
  readonly title: string;
  /** Stands in for the entity, and the pin, of a plot that is about none. */
  readonly subject?: string;
  /** The value at the playhead, and its provenance. */
  readonly children?: ReactNode;
}

export function PlotLabel({ plot, title, subject, children }: Props): ReactElement {
  const studio = useStudio();
  const guid = useView((view) => plot.guid ?? view.entity);
  const name = useMoment(() => (guid === undefined ? "no selection" : studio.nameFor(guid)));
  const pinned = plot.guid !== undefined;
  return (
    <div className={styles.label}>
      <div className={styles.head}>
        <h3 className="truncate grow" title={title}>
          {title}
        </h3>
        {subject === undefined && (
          <IconButton
            quiet
            label={`Keep on ${name}`}
            aria-pressed={pinned}
            disabled={guid === undefined}
            onClick={() => replacePlot(studio, plot, { measure: plot.measure, ...(!pinned && { guid }) })}
          >
            <Pin />
          </IconButton>
        )}
        <IconButton quiet label={`Remove ${title}`} onClick={() => replacePlot(studio, plot)}>
          <X />
        </IconButton>
      </div>
      <div className="muted truncate">
        {subject ?? (!pinned && guid !== undefined ? `${name} · selected` : name)}
      </div>
      <div className={styles.value}>{children}</div>
    </div>
  );
}
