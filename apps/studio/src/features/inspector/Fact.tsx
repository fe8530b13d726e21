import { type Entity, MEASURES, type MeasureName, type World } from "@dreamscope/core";
import { createContext, type ReactElement, use } from "react";
import { formatNumber } from "../../ui/format";
import type { Inspected } from "./inspected";
import { Row, type RowProps } from "./Row";

export const InspectedContext = createContext<Inspected | null>(null);

interface FactProps extends Omit<RowProps, "value" | "was"> {
  readonly read: (entity: Entity, world: World) => string | undefined;
  /** Leaves the row out, where unknown would say nothing. */
  readonly optional?: boolean;
}

/** A row that reads its value off the entity, and marks itself when a frame ago that was different. */
export function Fact({ read, optional, ...row }: FactProps): ReactElement | null {
  const inspected = use(InspectedContext);
  if (!inspected) return null;
  const { entity, world, before } = inspected;
  const value = read(entity, world);
  if (optional && value === undefined) return null;
  const earlier = before?.entities.get(entity.guid);
  const was = before && earlier && read(earlier, before);
  return <Row {...row} value={value} was={earlier && was !== value ? (was ?? "unknown") : undefined} />;
}

const UNITS = { m: [2, " m"], "m/s": [2, " m/s"], "°": [1, "°"], "×": [2, "×"], "": [0, ""] } as const;

interface MeasureProps {
  readonly name: MeasureName;
  readonly label?: string;
  readonly digits?: number;
  /** Follows the number, such as "of 20". */
  readonly suffix?: string;
  readonly optional?: boolean;
}

export function MeasureFact({ name, label, digits, suffix = "", optional }: MeasureProps): ReactElement {
  const measure = MEASURES[name];
  const [usualDigits, unit] = UNITS[measure.unit];
  function read(entity: Entity, world: World): string | undefined {
    const value = measure.read(entity, world);
    return value === undefined ? undefined : `${formatNumber(value, digits ?? usualDigits)}${unit}${suffix}`;
  }
  return <Fact label={label ?? measure.label} path={name} read={read} optional={optional} />;
}
