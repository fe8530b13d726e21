import {
  describeSubject,
  describeVerdict,
  formatPinValue,
  type Pin,
  type PinVerdict,
  pinKey,
} from "@dreamscope/evidence";
import { CircleCheck, CircleHelp, CircleX, RefreshCw, X } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { formatCount } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import styles from "./links.module.css";
import { PinStore, usePinVerdicts } from "./pins";

const SIGNS = {
  holds: { Icon: CircleCheck, tone: "good", word: "holds" },
  differs: { Icon: CircleX, tone: "bad", word: "does not hold" },
  remodelled: { Icon: RefreshCw, tone: "warn", word: "changed with the importer" },
  absent: { Icon: CircleHelp, tone: "bad", word: "not in this data" },
};

function goToPin(studio: Studio, { frame, event, subject }: Pin): void {
  if (subject.kind === "probe") studio.view.change({ probe: subject.sphere });
  else studio.player.goTo({ frame, event }, subject.kind === "world" ? {} : { [subject.kind]: subject.guid });
}

function PinRow({ verdict }: { verdict: PinVerdict }): ReactElement {
  const studio = useStudio();
  const pinStore = useFeatureState(PinStore);
  const { pin, status, actual } = verdict;
  const { Icon, tone, word } = SIGNS[status];
  const where =
    pin.subject.kind === "probe"
      ? "the probe"
      : `${describeSubject(pin.subject)}, frame ${formatCount(pin.frame)}`;
  return (
    <li className={styles.pinRow}>
      <Icon className={tone} />
      <button
        type="button"
        className="grow"
        title={describeVerdict(verdict)}
        onClick={() => goToPin(studio, pin)}
      >
        <span className={styles.claim}>
          <span>{pin.path}</span> <span className="mono">{formatPinValue(pin.value)}</span>
        </span>
        <span className={styles.aside}>
          <span className={tone}>{word}</span>
          {(status === "differs" || status === "remodelled") && (
            <span className={tone}>: now {formatPinValue(actual)}</span>
          )}
          {` · ${where}`}
          {pin.provenance && ` · ${pin.provenance}`}
        </span>
      </button>
      <IconButton quiet label={`Unpin ${pin.path}`} onClick={() => pinStore.unpin(pin)}>
        <X />
      </IconButton>
    </li>
  );
}

/** Each pin, recomputed from the data on screen. */
export function PinnedValues(): ReactElement | null {
  const verdicts = usePinVerdicts();
  if (verdicts.length === 0) return null;
  return (
    <section className={styles.pins} aria-label="Pinned values">
      <h3 className="heading">Pinned</h3>
      <ul>
        {verdicts.map((verdict) => (
          <PinRow key={pinKey(verdict.pin)} verdict={verdict} />
        ))}
      </ul>
    </section>
  );
}
