import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importFaults } from "./import-direction";

function faultsIn(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "dreamscope-imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ "fixtures/src/a.ts": "", "apps/cli/src/a.ts": "", ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return importFaults(root);
}

test("imports that follow the table pass, and so does anything in a test", () => {
  const files = {
    "packages/motion/src/a.ts": 'import "@dreamscope/core"; import "./b";',
    "packages/motion/src/a.test.ts": 'import "@dreamscope/fixtures"; import "node:fs";',
  };
  expect(faultsIn(files)).toEqual([]);
});

test.each([
  ['import type { A } from "@dreamscope/recording";', "may not import recording"],
  ['await import("@dreamscope/runtime");', "may not import runtime"],
  ['export * from "../../runtime/src/index";', "may not leave its workspace"],
  ['import "node:fs";', "in Node and in a worker"],
  ['import "react";', "in Node and in a worker"],
])("%s is refused in the motion package", (text, fault) => {
  expect(faultsIn({ "packages/motion/src/a.ts": text })).toEqual([expect.stringContaining(fault)]);
});

test("a workspace that the table lacks is refused", () => {
  expect(faultsIn({ "packages/new/src/a.ts": "" })).toEqual([expect.stringContaining("packages/new")]);
});
