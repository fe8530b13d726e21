import { readFileSync } from "node:fs";
import { BUILT_IN_REGISTER, CHECKS, FILTER_KEYS, parseFilter } from "@dreamscope/analysis";
import { expect, it } from "vitest";

const read = (page: string) => readFileSync(new URL(page, import.meta.url), "utf8").replaceAll("\r\n", "\n");

function markdown([head = [], ...rows]: string[][]) {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** The page, with each named block holding its table. */
function withTables(page: string, tables: Record<string, string[][]>) {
  return Object.entries(tables).reduce((text, [name, rows]) => {
    const block = new RegExp(`(?<=<!-- ${name} -->\n).*(?=<!-- /${name} -->)`, "s");
    expect(text).toMatch(block);
    return text.replace(block, () => `\n${markdown(rows)}\n`);
  }, read(page));
}

it("lists every check and every built-in divergence", () =>
  expect(
    withTables("checks.md", {
      checks: [
        ["Check", "Contract", "Not checked if the recording has no"],
        ...CHECKS.map(({ id, contract, needs }) => [`\`${id}\``, contract, needs]),
      ],
      register: [["ID", "Divergence"], ...BUILT_IN_REGISTER.map(({ id, reason }) => [id, reason])],
    }),
  ).toMatchFileSnapshot("checks.md"));

it("lists the filter's common keys and measures", () => {
  const keys = (wanted: string) => [
    ["Key", "Is"],
    ...FILTER_KEYS.filter(({ group }) => group === wanted).map(({ name, about }) => [`\`${name}\``, about]),
  ];
  const page = withTables("filters.md", { keys: keys("common"), measures: keys("measure") });
  return expect(page).toMatchFileSnapshot("filters.md");
});

it("shows only filters that parse", () => {
  const syntax = read("filters.md").split("## Keys")[0] ?? "";
  const examples = [...syntax.matchAll(/^\| `(.+?)` +\|/gm)].map(([, text = ""]) => text);
  expect(examples.length).toBeGreaterThan(10);
  expect(examples.filter((text) => !parseFilter(text).ok)).toEqual([]);
});
