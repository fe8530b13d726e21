import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { studioLayoutFaults } from "./studio-layout";

const SOUND = {
  "main.tsx": 'import "./features/a";',
  "features/a/index.ts": 'import "../b"; import "../../model/m";',
  "features/b/index.ts": 'import "./inner";',
  "features/b/inner.ts": "class State { value$ = new Subject(); }",
  "model/m.ts": "",
};

function faultsWith(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "dreamscope-layout-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ ...SOUND, ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return studioLayoutFaults(root);
}

test("a sound layout passes", () => {
  expect(faultsWith({})).toEqual([]);
});

test.each([
  ["ui/u.ts", 'import type { M } from "../model/m";', "ui may not import model"],
  ["model/n.ts", 'import "react";', "model must run without a page"],
  ["features/a/x.ts", 'import "../b/inner";', "only through its index.ts"],
  ["features/b/x.ts", 'await import("../a");', "cycle: features/a → features/b → features/a"],
  ["features/b/inner.ts", 'import ".";', "cycle: features/b/index.ts → features/b/inner.ts"],
  ["model/m.ts", "export const value$ = new BehaviorSubject(0);", "belongs to an instance"],
  ["model/m.ts", "value$.pipe().subscribe(show);", "belongs to an instance"],
  ["utils/u.ts", "", "lacks its folder"],
])("%s with `%s` is refused", (file, text, fault) => {
  expect(faultsWith({ [file]: text })).toEqual([expect.stringContaining(fault)]);
});
