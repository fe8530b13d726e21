import { setTimeout } from "node:timers/promises";
import { COUNT_DRAWING, type Drawing } from "@dreamscope/fixtures/testing/drawing";
import type { Browser, CDPSession, Locator, Page } from "@playwright/test";
import { type Lap, START_LAP, STOPWATCH } from "./stopwatch";

const PATIENCE_MS = 180_000;
const QUIET_MS = 700;

/** The studio in a browser profile of its own, driven as a user drives it. */
export class Tab {
  private readonly errors: Error[] = [];

  private constructor(
    readonly page: Page,
    private readonly devtools: CDPSession,
  ) {
    page.on("pageerror", (error) => this.errors.push(error));
  }

  static async create(browser: Browser): Promise<Tab> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(COUNT_DRAWING + STOPWATCH);
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    return new Tab(page, devtools);
  }

  get playhead(): Locator {
    return this.page.locator('[aria-label="Playhead"]');
  }

  /** Resolves once the scene has drawn something with a label. */
  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.locator('[aria-label^="In view: "]:not([aria-label^="In view: nothing"])').waitFor();
  }

  drawing(): Promise<Drawing> {
    return this.page.evaluate("drawing");
  }

  /** Waits until the scene has stopped drawing. */
  async rest(): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let before = -1; before !== (await this.drawing()).pictures; ) {
      if (Date.now() > deadline) throw new Error("A paused studio does not stop drawing.");
      before = (await this.drawing()).pictures;
      await this.page.waitForTimeout(QUIET_MS);
    }
  }

  async lap(input: () => Promise<unknown>): Promise<Lap> {
    await this.evaluate(START_LAP);
    await input();
    const late = setTimeout(PATIENCE_MS, undefined, { ref: false });
    const lap = await Promise.race([this.evaluate("nextLap"), late]);
    if (!lap) throw new Error("The playhead did not move.");
    return lap as Lap;
  }

  /** Since it was last asked. The browser reports none under 50 ms, and the answer is then 0. */
  takeLongestTask(): Promise<number> {
    return this.page.evaluate("[stopwatch.longestTask, (stopwatch.longestTask = 0)][0]");
  }

  async drop(path: string): Promise<void> {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await this.devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }
  }

  async close(): Promise<void> {
    await this.page.context().close();
    if (this.errors[0]) throw this.errors[0];
  }

  /** Playwright's own way would run its script in the page, and add to what is measured. */
  private async evaluate(expression: string): Promise<unknown> {
    const { result, exceptionDetails } = await this.devtools.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }
}
