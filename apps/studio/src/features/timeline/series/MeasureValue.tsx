import { type Guid, MEASURES, type MeasureName } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment } from "../../../bindings/use-studio";
import { describeValue } from "./readings";

/** The exact value at the playhead, read from the same world as the scene and the inspector. */
export function MeasureValue({ guid, measure }: { guid: Guid; measure: MeasureName }): ReactElement {
  const { read, unit } = MEASURES[measure];
  const value = useMoment(({ world }) => {
    const entity = world.entities.get(guid);
    return entity && read(entity, world);
  });
  if (value === undefined) return <span className="muted">unknown</span>;
  return (
    <data className="mono" value={value}>
      {describeValue(value, unit)}
    </data>
  );
}
