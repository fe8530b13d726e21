import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import type { Page } from "@playwright/test";
import type { Row } from "../section";
import { median } from "../statistics";
import { type Setting, visit } from "./setting";

/** Clicks each ready query, and takes the time that the panel gives for it. */
async function askAll(page: Page): Promise<number[]> {
  const answer = page.getByRole("region", { name: "Answer" });
  const times: number[] = [];
  for (const question of await page.getByRole("list", { name: "Ready queries" }).getByRole("button").all()) {
    await question.click();
    const said = await answer.and(page.locator('[aria-busy="false"]')).getByRole("status").innerText();
    times.push(Number(/in ([\d,]+) ms/.exec(said)?.[1]?.replaceAll(",", "")));
  }
  return times;
}

export async function queryRows(setting: Setting): Promise<Row[]> {
  if (!hasRealData) return [];
  return visit(setting, undefined, async ({ tab, url }) => {
    await tab.open(url);
    await tab.lap(() => tab.drop(realData("pcap", "training-academy.pcap")));
    await tab.page.keyboard.press("Escape");
    await tab.page.getByRole("tab", { name: "Query" }).click();
    await tab.page.getByRole("list", { name: "Ready queries" }).waitFor();
    await tab.rest();
    const [first = Number.NaN, ...others] = await askAll(tab.page);
    const row = (measure: string, ours: number, atMost: number): Row => ({
      measure,
      unit: "ms",
      ours,
      target: { atMost },
    });
    return [
      row("The first query on the academy capture, with the engine's start", first, 2000),
      row("Each other ready query, loading its tables: the median", median(others), 100),
      row("Each ready query again: the median", median(await askAll(tab.page)), 100),
    ];
  });
}
