import { formatId, type Guid } from "@dreamscope/core";
import { X } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { UnlessUnknown } from "../../bindings/UnlessUnknown";
import { useAsk } from "../../bindings/use-ask";
import { useMoment, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Group, Row, SubjectContext } from "../inspector";
import { ItemHistory } from "./ItemHistory";
import styles from "./inventory.module.css";
import { MoveBadge } from "./MoveBadge";
import { moveText, whereIs } from "./wording";

export function ItemHeading({ guid }: { guid: Guid }): ReactElement {
  const studio = useStudio();
  const nameNow = useMoment(() => studio.nameFor(guid));
  // An item that the table does not hold at this frame has its name only in its history.
  const { data, isPlaceholderData } = useAsk("itemHistory", nameNow === formatId(guid) ? [guid] : null);
  const names = isPlaceholderData
    ? []
    : data?.flatMap(({ event }) => (event.type === "inventory" && event.name) || []);
  const name = names?.at(-1) ?? nameNow;
  return (
    <>
      <div className="grow">
        <h2 className="truncate" title={name}>
          {name}
        </h2>
        <p className={`mono muted ${styles.ids}`}>{formatId(guid)} · item</p>
      </div>
      <IconButton quiet label="Close the item" onClick={() => studio.view.change({ item: undefined })}>
        <X />
      </IconButton>
    </>
  );
}

const countText = (count: number | undefined): string | undefined =>
  count === undefined ? undefined : formatCount(count);

export function ItemDetails({ guid }: { guid: Guid }): ReactElement {
  const studio = useStudio();
  const item = useMoment(({ world }) => world.items.get(guid));
  const move = useMoment(({ world }) => world.moves.get(guid));
  const subject = useMemo(() => ({ kind: "item", guid }) as const, [guid]);
  return (
    <SubjectContext value={subject}>
      {item ? (
        <Group title="Item" origin={item}>
          <Row label="Where" value={whereIs(studio, item)} path={item.wielder ? "wielder" : "container"} />
          {Boolean(item.equipLocation) && (
            <Row
              label="Equip location"
              value={formatId(item.equipLocation ?? 0)}
              path="last.inventory.equipLocation"
            />
          )}
          <Row label="Stack size" value={countText(item.stackSize)} path="stackSize" />
          <Row label="Value" value={countText(item.value)} path="last.inventory.value" />
        </Group>
      ) : (
        <p className={`muted ${styles.banner}`}>
          <UnlessUnknown>The object table does not hold it at this frame.</UnlessUnknown>
        </p>
      )}
      {move && (
        <Group title="Last request" origin={move}>
          <Row
            label={moveText(studio, move)}
            value={<MoveBadge stage={move.stage} />}
            path="last.move.stage"
          />
        </Group>
      )}
      <ItemHistory guid={guid} />
    </SubjectContext>
  );
}
