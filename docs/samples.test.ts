// Runs what the manual shows. Each page has a folder of its own that starts with the files of fixtures/inputs.
// A `sh` block is run line by line, and a `ts` block as a program; what cannot run is marked `console` or `text`.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { parse } from "shell-quote";
import { describe, expect, test } from "vitest";
import { dreamscope, scratchFolder } from "../apps/cli/src/testing/run";

const root = fileURLToPath(new URL("..", import.meta.url));
const at = scratchFolder();
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");

const samplesOf = (page: string) =>
  [...read(page).matchAll(/^```(sh|ts)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));

async function runLine(line: string, cwd: string) {
  const words = parse(line);
  const redirect = words.findIndex((word) => word.op === ">" || word.op === ">>");
  const [program, ...args] = words
    .slice(0, redirect < 0 ? undefined : redirect)
    .filter((word) => word.comment === undefined);
  expect({ line, program, operators: args.filter((word) => word.op) }).toEqual({
    line,
    program: "dreamscope",
    operators: [],
  });
  const { status, stdout, stderr } = await dreamscope(args, { cwd });
  expect(status, `${line}\n${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
  if (redirect >= 0)
    writeFileSync(join(cwd, words[redirect + 1]), stdout, { flag: words[redirect].op === ">" ? "w" : "a" });
}

/** Checks the program's types against the built package, then runs it. */
async function runProgram(text: string, cwd: string) {
  writeFileSync(join(cwd, "sample.mts"), text);
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, args, { cwd }).catch(({ stdout, stderr }) =>
      expect.fail(`${text}\n${stdout}${stderr}`),
    );
  const types = [
    "--strict",
    "--skipLibCheck",
    "--types",
    "node",
    "--typeRoots",
    join(root, "node_modules", "@types"),
  ];
  await run(
    join(root, "node_modules", "typescript", "bin", "tsc"),
    "sample.mts",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    ...types,
  );
  await run("sample.mjs");
}

function folderFor(page: string) {
  const folder = at(page);
  cpSync(join(root, "fixtures", "inputs"), folder, { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules", "dreamscope"), "junction");
  symlinkSync(join(root, "node_modules", "rxjs"), join(folder, "node_modules", "rxjs"), "junction");
  return folder;
}

describe.skipIf(!process.env.DREAMSCOPE_BUILT)("the samples, on the built package,", () => {
  test("can fail", async () => {
    const cwd = folderFor("wrong");
    await expect(runLine("dreamscope info absent.pcap", cwd)).rejects.toThrow(/no such file/);
    await expect(runProgram('import { absent } from "dreamscope/runtime";', cwd)).rejects.toThrow(
      /no exported member/,
    );
  });

  test.each(pages.filter((page) => samplesOf(page).length > 0))("run in %s", async (page) => {
    const cwd = folderFor(page);
    for (const { language, text } of samplesOf(page)) {
      if (language === "ts") await runProgram(text, cwd);
      else for (const line of text.split("\n").filter((each) => /^[^#]/.test(each))) await runLine(line, cwd);
    }
  });
});

const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("every link in %s leads somewhere", (page) => {
  const broken = [
    ...read(page)
      .replace(/^```.*?^```$/gms, "")
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
