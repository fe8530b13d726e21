import { formatNumber } from "../../../ui/format";
import type { Reading } from "./line";

/** A count stays whole, and a measured number shows millimetres. */
export function describeValue(value: number, unit: string): string {
  const whole = (unit === "" || unit === "/s" || unit === "B/s") && Number.isInteger(value);
  const text = whole
    ? String(value)
    : unit === ""
      ? String(Number(value.toPrecision(7)))
      : formatNumber(value, unit === "ms" ? 1 : 3);
  return unit === "" || unit === "°" || unit === "/s" ? text + unit : `${text} ${unit}`;
}

export function describeReading(reading: Reading | undefined, unit: string): string {
  if (!reading || Number.isNaN(reading.min)) return "unknown";
  const [low, high] = [describeValue(reading.min, unit), describeValue(reading.max, unit)];
  return low === high ? low : `${low} to ${high}`;
}
