import { test as base, expect, type Page } from "@playwright/test";

/** Drives the studio as a user does: by role and keyboard. */
export class Studio {
  constructor(readonly page: Page) {}

  get playhead() {
    return this.page.getByRole("slider", { name: "Playhead" });
  }

  get inspector() {
    return this.page.getByRole("region", { name: "Inspector" });
  }

  /** Opens a link's fragment, such as `scenario=run-out-and-back&frame=40`. */
  async open(fragment = "") {
    await this.page.goto(fragment ? `./#${fragment}` : "./");
    await this.settled();
  }

  async settled() {
    await expect(this.playhead).toBeVisible({ timeout: 60_000 });
    await expect(this.page.getByRole("progressbar", { name: "Opening" })).toHaveCount(0, { timeout: 60_000 });
  }

  /** Gives files to a studio that is already open. */
  async choose(files: Parameters<ReturnType<Page["locator"]>["setInputFiles"]>[0]) {
    await this.page.getByLabel("Files to open").setInputFiles(files);
  }

  /** Drops files or folders from the disk on the window, as the operating system would. */
  async drop(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }
  }

  /** Waits until the recording with this title is the one on screen. */
  async shows(title: string | RegExp) {
    await expect(this.page.getByRole("banner")).toContainText(title);
    await this.settled();
  }

  async frame() {
    return Number(await this.playhead.getAttribute("aria-valuenow"));
  }

  async isAt(frame: number) {
    await expect(this.playhead).toHaveAttribute("aria-valuenow", String(frame));
  }

  /** Steps to the selected entity's next packet, and waits until it is on screen. */
  async nextPacket() {
    const from = await this.frame();
    await this.page.keyboard.press("]");
    await expect.poll(() => this.frame()).toBeGreaterThan(from);
  }

  /** Types into the palette, and takes the entry of that name. */
  async run(query: string, entry: string | RegExp = query) {
    await this.page.keyboard.press("ControlOrMeta+k");
    const palette = this.page.getByRole("dialog");
    await palette.getByRole("combobox").fill(query);
    await palette.getByRole("option", { name: entry }).first().click();
  }

  async goTo(frame: number) {
    await this.run(String(frame), /^Go to frame/);
    await this.isAt(frame);
  }

  async tab(name: string | RegExp) {
    await this.page.getByRole("tab", { name }).click();
    return this.page.getByRole("tabpanel", { name });
  }
}

/** A test fails on any uncaught error or console error that it does not list in `expectedErrors`. */
export const test = base.extend<{ studio: Studio; expectedErrors: RegExp }>({
  expectedErrors: [/$^/, { option: true }],
  studio: async ({ page, expectedErrors }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(new Studio(page));
    expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([]);
  },
});

export { expect };
