import type { Vec3 } from "@dreamscope/core";

const counts = new Intl.NumberFormat("en-US");

export const formatCount = (count: number): string => counts.format(count);

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** Rounds for the screen, and shows no "-0.00". */
export function formatNumber(value: number, digits = 2): string {
  const text = value.toFixed(digits);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

export const formatMetres = (value: number, digits = 2): string => `${formatNumber(value, digits)} m`;

export const formatVec = ({ x, y, z }: Vec3, digits = 2): string =>
  `(${[x, y, z].map((part) => formatNumber(part, digits)).join(", ")})`;

/** Minutes, seconds and milliseconds: 00:13.733. */
export function formatClock(seconds: number): string {
  const millis = Math.round(Math.abs(seconds) * 1000);
  const minutes = String(Math.floor(millis / 60_000)).padStart(2, "0");
  return `${seconds < 0 ? "-" : ""}${minutes}:${((millis % 60_000) / 1000).toFixed(3).padStart(6, "0")}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 100) return `${seconds.toFixed(1)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function formatBytes(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** A stretch of frames in seconds where the recording has an even clock. */
export const formatFrames = (frames: number, frameRate: number | null): string =>
  frameRate === null ? `${formatCount(frames)} fr` : formatDuration(frames / frameRate);

/** A name from the event log, such as `far-snap`, as words. */
export const words = (name: string): string => name.replaceAll("-", " ");

/** A debugger log may give only some parts of a vector. */
export const formatPartialVec = ({ x, y, z }: Vec3, digits: number): string =>
  `(${[x, y, z].map((part) => (Number.isNaN(part) ? "?" : formatNumber(part, digits))).join(", ")})`;
