import { type Vec3, vec } from "@dreamscope/core";
import { asNumbers, expected } from "../values";

/** Takes a vector as a log or `@loc` prints it, brackets and all. */
export function asPoint(text: string): Vec3 {
  const [x, y, z, extra] = asNumbers(
    text
      .trim()
      .replace(/^[([]\s*(.*?)\s*[)\]]$/, "$1")
      .replaceAll("−", "-"),
  );
  return x !== undefined && y !== undefined && z !== undefined && extra === undefined
    ? vec(x, y, z)
    : expected("X,Y,Z, with decimal points");
}

export const pointToJson = ({ x, y, z }: Vec3): number[] => [x, y, z];
