import type { DirectoryEntity } from "@dreamscope/recording";
import type { ReactElement } from "react";
import { usePacedAsk } from "../../../bindings/use-paced-ask";
import { useStudio } from "../../../bindings/use-studio";
import type { Mark } from "../marks";
import { useScale } from "../Track";
import { MarkLane } from "./MarkLane";

const MARK_PIXELS = 4;

export function MotionLane({ entity: { guid, lifetimes } }: { entity: DirectoryEntity }): ReactElement {
  const { from, to, width } = useScale();
  const { data = [], error } = usePacedAsk("motionMarks", [
    guid,
    { from, to },
    Math.ceil(width / MARK_PIXELS),
  ]);
  const marks = data.map((mark): Mark => {
    const deleted = lifetimes.findLast((life) => life.from <= mark.frame)?.to ?? Infinity;
    return { ...mark, to: mark.to && Math.min(mark.to, deleted) };
  });
  return <MarkLane marks={marks} error={error} />;
}

export function InventoryLane(): ReactElement {
  const studio = useStudio();
  const { from, to } = useScale();
  const { data = [], error } = usePacedAsk("inventoryMarks", [{ from, to }]);
  const marks = data.map(({ item, ...mark }): Mark => {
    function run(): void {
      studio.player.goTo(mark.frame, { item });
      studio.view.showPanel("left", "inventory");
    }
    return item ? { ...mark, run } : mark;
  });
  return <MarkLane marks={marks} error={error} />;
}
