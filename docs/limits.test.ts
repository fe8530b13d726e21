import { readFileSync } from "node:fs";
import { LIMITS } from "@dreamscope/core";
import { expect, it } from "vitest";

it("states every limit as it is enforced", () => {
  const page = readFileSync(new URL("limits.md", import.meta.url), "utf8");
  const stated = [...page.matchAll(/^\| ([\d,]+) \| (.+?) \|/gm)].map(([, most, of]) => `${most} ${of}`);
  expect(stated.sort()).toEqual(
    Object.values(LIMITS)
      .map(({ most, of }) => `${most.toLocaleString("en-US")} ${of}`)
      .sort(),
  );
});
