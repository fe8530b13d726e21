import { formatId } from "@dreamscope/core";
import { type ReactElement, useMemo } from "react";
import { FilterInput } from "../../bindings/FilterInput";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./compare.module.css";
import { goToDivergence } from "./go-to-divergence";
import { ComparisonOutcome, DIVERGENCE_FILTER, type DivergenceList } from "./outcome";
import { useCurrentDivergence } from "./use-current-divergence";

export function Divergences({
  list: { divergences, counts, where },
}: {
  list: DivergenceList;
}): ReactElement {
  const studio = useStudio();
  const outcome = useFeatureState(ComparisonOutcome);
  const current = useCurrentDivergence();
  const rows = useMemo(() => divergences.map((divergence, index) => ({ divergence, index })), [divergences]);
  const names = useMemo(() => new Map(counts.byEntity.map(({ guid, name }) => [guid, name])), [counts]);
  return (
    <>
      <div className={styles.filter}>
        <FilterInput list={DIVERGENCE_FILTER} placeholder="Filter: path=arm, name:wasp" />
        <span className="muted" role="status" aria-label="Divergences that match">
          {where && `${formatCount(counts.matching)} of `}
          {formatCount(counts.total)}
        </span>
        {divergences.length < counts.matching && (
          <button
            type="button"
            className="button"
            title={`The first ${formatCount(divergences.length)} are listed.`}
            onClick={() => outcome.listMore()}
          >
            List more
          </button>
        )}
      </div>
      {rows.length === 0 ? (
        <p className="empty">No divergence matches the filter.</p>
      ) : (
        <VirtualList
          label="Divergences"
          rows={rows}
          rowHeight={24}
          keyOf={({ index }) => index}
          isSelected={({ divergence }) => divergence === current}
          onChoose={({ divergence }) => goToDivergence(studio, divergence)}
          reveal={current ? divergences.indexOf(current) : -1}
        >
          {({ divergence: { frame, guid, message } }) => (
            <>
              <span className={`mono ${styles.frame}`}>{formatCount(frame)}</span>{" "}
              {guid !== null && (
                <span className={`truncate ${styles.who}`}>{names.get(guid) ?? formatId(guid)}</span>
              )}{" "}
              <span className="truncate grow muted" title={message}>
                {message}
              </span>
            </>
          )}
        </VirtualList>
      )}
    </>
  );
}
