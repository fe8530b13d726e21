import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { crowdRecording } from "./crowd";
import { machine, PAGE, withBlock } from "./page";
import type { Row, Section, Settings } from "./section";
import { SECTIONS } from "./sections";
import { isMet, TABLE_HEAD, tableLine } from "./table";

const USAGE = `Usage: npm run bench [-- NAME… [--quick | --write]]
  --quick  small inputs, to see that the benchmarks run
  --write  put the tables into docs/performance.md
Names: ${SECTIONS.map(({ name }) => name).join(", ")}`;

const CHILD = "DREAMSCOPE_BENCH_SECTION";

const smallCount = (quick: boolean): number => (quick ? 100_000 : 1_000_000);

function refuse(reason: string): never {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

function readArguments(): { sections: readonly Section[]; quick: boolean; write: boolean } {
  const flag = { type: "boolean", default: false } as const;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { quick: flag, write: flag },
    });
    if (values.quick && values.write) refuse("Quick figures are not for the docs.");
    const named = positionals.map(
      (name) =>
        SECTIONS.find((section) => section.name === name) ?? refuse(`There is no benchmark "${name}".`),
    );
    return { ...values, sections: named.length > 0 ? named : SECTIONS };
  } catch (error) {
    return refuse(String(error));
  }
}

async function runSection(section: Section, settings: Settings): Promise<Row[]> {
  console.log(`\n## ${section.title}\n\n${TABLE_HEAD}`);
  const rows: Row[] = [];
  for await (const row of section.run(settings)) {
    console.log(tableLine(row));
    rows.push(row);
  }
  return rows;
}

function publish({ name, title }: Section, rows: readonly Row[]): void {
  const page = withBlock(
    readFileSync(PAGE, "utf8"),
    name,
    title,
    [TABLE_HEAD, ...rows.map(tableLine)].join("\n"),
  );
  writeFileSync(PAGE, withBlock(page, "machine", "Machine", machine()));
}

/** What the engine has learnt from one section's work would slow the next, so each has a process of its own. */
async function runApart({ name }: Section, quick: boolean): Promise<Row[] | undefined> {
  const child = fork(fileURLToPath(import.meta.url), [name, ...(quick ? ["--quick"] : [])], {
    serialization: "advanced",
    env: { ...process.env, [CHILD]: "1" },
  });
  let rows: Row[] | undefined;
  child.on("message", (message: Row[]) => {
    rows = message;
  });
  await once(child, "close");
  return rows;
}

async function runAll(sections: readonly Section[], quick: boolean, write: boolean): Promise<void> {
  const results: (boolean | undefined)[] = [];
  console.log(machine());
  await crowdRecording(smallCount(quick));
  for (const section of sections) {
    const rows = await runApart(section, quick);
    if (!rows) {
      console.error(`${section.name} failed.`);
      process.exitCode = 1;
    } else if (write && rows.length > 0) publish(section, rows);
    results.push(...(rows ?? []).map(isMet));
  }
  const tally = (met: boolean): number => results.filter((result) => result === met).length;
  console.log(
    `\n${tally(true)} targets met and ${tally(false)} missed, in ${Math.round(process.uptime())} s.`,
  );
}

const { sections, quick, write } = readArguments();
if (process.env[CHILD] && sections[0]) {
  const small = smallCount(quick);
  const rows = await runSection(sections[0], {
    quick,
    small,
    large: small * 10,
    note: (text) => console.error(`  ${text}`),
  });
  process.send?.(rows, () => process.exit());
} else await runAll(sections, quick, write);
