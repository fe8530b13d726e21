import { formatId, type Guid, incarnationOf, toFrame } from "@dreamscope/core";
import { ChevronsLeft, ChevronsRight } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useAsk } from "../../bindings/use-ask";
import { useMoment, useRecording, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { GroupList } from "./GroupList";
import styles from "./inspector.module.css";
import { SubjectContext } from "./Row";
import { SummaryStrip } from "./SummaryStrip";
import { NO_BODY_REASONS } from "./wording";

const PLACEHOLDERS = {
  "never-created": "Never created: it is known only from updates.",
  "made-up-guid": "The source names no entity, so this GUID is made up.",
};

export function EntityHeading({ guid }: { guid: Guid }): ReactElement {
  const studio = useStudio();
  const name = useMoment(() => studio.nameFor(guid));
  const incarnation = useMoment(({ world }) => incarnationOf(world.entities.get(guid) ?? { guid }));
  return (
    <>
      <div className="grow">
        <h2 className="truncate" title={name}>
          {name === formatId(guid) ? "Unnamed" : name}
        </h2>
        <p className={`mono muted truncate ${styles.ids}`}>
          {formatId(guid)}
          {incarnation !== undefined && ` · incarnation ${incarnation}`}
        </p>
      </div>
      <IconButton quiet label="Previous packet" shortcut="[" onClick={() => studio.player.stepPacket(-1)}>
        <ChevronsLeft />
      </IconButton>
      <IconButton quiet label="Next packet" shortcut="]" onClick={() => studio.player.stepPacket(1)}>
        <ChevronsRight />
      </IconButton>
    </>
  );
}

function Absent({ guid }: { guid: Guid }): ReactElement {
  const frame = useMoment((moment) => moment.frame);
  const lifetimes = useRecording().directory.entities.find((each) => each.guid === guid)?.lifetimes ?? [];
  const left = lifetimes.findLast(({ to }) => to !== null && to <= frame)?.to ?? undefined;
  const arrives = lifetimes.find(({ from }) => from > frame)?.from;
  const { data: cause, isPlaceholderData } = useAsk(
    "deletionCause",
    left === undefined ? null : [toFrame(left), guid],
  );
  const wasForgotten = cause === "forgotten" && !isPlaceholderData;
  return (
    <p className="empty">
      <UnlessUnknown>It is not in the world at this frame.</UnlessUnknown>
      {left !== undefined && (
        <>
          {" "}
          {wasForgotten ? "The client forgot it" : "It left"} at <FrameLink frame={left} />.
        </>
      )}
      {arrives !== undefined && (
        <>
          {" "}
          It arrives at <FrameLink frame={arrives} />.
        </>
      )}
    </p>
  );
}

export function EntityDetails({ guid }: { guid: Guid }): ReactElement {
  const present = useMoment(({ world }) => world.entities.has(guid));
  const placeholder = useMoment(({ world }) => world.entities.get(guid)?.identity?.placeholder);
  const noBody = useMoment(({ world }) => {
    const entity = world.entities.get(guid);
    return entity?.body ? undefined : entity?.presence?.noBody;
  });
  const subject = useMemo(() => ({ kind: "entity", guid }) as const, [guid]);
  if (!present) return <Absent guid={guid} />;
  return (
    <SubjectContext value={subject}>
      {placeholder && <p className={`warn ${styles.banner}`}>{PLACEHOLDERS[placeholder]}</p>}
      {noBody && <p className={`warn ${styles.banner}`}>{NO_BODY_REASONS[noBody]}</p>}
      <SummaryStrip guid={guid} />
      <GroupList />
      <p className={`muted ${styles.footnote}`}>
        <mark>Marked</mark> rows changed since the frame before.
      </p>
    </SubjectContext>
  );
}
