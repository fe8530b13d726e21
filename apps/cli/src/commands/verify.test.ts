import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { decodeLink, type Link, linkMarkdown, linkUrl } from "@dreamscope/evidence";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const BASE = "https://team.example/studio/";
let embedded: Link;

const changed = (change: Partial<Link> = {}) => linkUrl({ ...embedded, ...change }, BASE);
const named = (data: Link["data"] = {}) => changed({ data: { ...embedded.data, slice: undefined, ...data } });

async function verify(...args: string[]) {
  const { status, json } = await dreamscope(["verify", ...args, "--json"]);
  const links: { status: string; frame: number | null; message: string; where: string }[] = json().links;
  return { status, links, statuses: links.map((link) => link.status) };
}

describe("verify", () => {
  beforeAll(async () => {
    await Promise.all(
      ["right", "wrong"].map((folder, seed) => {
        mkdirSync(scratch(folder));
        return dreamscope([
          "simulate",
          "run-out-and-back",
          "--seconds",
          "8",
          "--seed",
          String(seed),
          "-o",
          scratch(folder, "run.mcap"),
        ]);
      }),
    );
    const args = ["--frame", "100", "--entity", "0x50000002", "--pin", "body.x", "--embed"];
    embedded = decodeLink((await dreamscope(["link", scratch("right", "run.mcap"), ...args])).stdout).link;
  });

  it("finds every link in a review, and says where each is and what became of it", async () => {
    const review = [
      `It [lags here](${changed()}), and again at <${named()}>.`,
      `| A false pin | ${changed({ pins: embedded.pins.map((pin) => ({ ...pin, value: 1 })) })} |`,
      `Of another run: ${named({ id: "ab".repeat(32), name: "other.mcap" })}.`,
      `Cut by a chat tool: ${changed().slice(0, 900)}`,
      "[No evidence](https://example.com/#top)",
    ];
    // As Windows PowerShell would write it.
    writeFileSync(scratch("review.md"), `\uFEFF${review.join("\r\n")}`, "utf16le");
    const { status, links } = await verify(scratch("review.md"), "--recordings", scratch("right"));
    expect(status).toBe(1);
    expect(links.map((link) => [link.where.slice(-2), link.status, link.frame])).toEqual([
      [":1", "verified", 100],
      [":1", "verified", 100],
      [":2", "failed", 100],
      [":3", "missing", 100],
      [":4", "failed", 100],
    ]);
    expect(links[2]?.message).toMatch(/body\.x of 0x50000002 was pinned as 1, but is/);
    expect(links[4]?.message).toMatch(/cut short/);
  });

  it("fails a review whose table shows another value than its link pins", async () => {
    const review = linkMarkdown(embedded, changed());
    const edited = review.replace(`| ${embedded.pins[0].value} |`, "| 1.5 |");
    writeFileSync(scratch("tables.md"), `${review}\n${edited}`);
    const { status, links, statuses } = await verify(scratch("tables.md"));
    expect([status, statuses]).toEqual([1, ["embedded", "failed"]]);
    expect(links[1]?.message).toContain("gives the value of body.x of 0x50000002 as 1.5");
  });

  it("passes a link on its own slice, unless it is strict", async () => {
    const [lenient, strict] = await Promise.all([
      dreamscope(["verify", "-"], { input: changed() }),
      verify(changed(), "--strict"),
    ]);
    expect(lenient.status).toBe(0);
    expect(lenient.stdout).toMatch(/embedded +100[\s\S]*1 of 1 link passes/);
    expect(strict).toMatchObject({ status: 1, statuses: ["embedded"] });
  });

  it("fails on a file of the same name and other content", async () => {
    const { status, links } = await verify(named(), "--recordings", scratch("wrong"));
    expect([status, links[0]?.status]).toEqual([1, "failed"]);
    expect(links[0]?.message).toMatch(/run\.mcap has different content/);
  });

  it("plays a scenario that a link names", async () => {
    const play = (seed: number) => named({ scenario: { name: "run-out-and-back", seconds: 8, seed } });
    expect((await verify(play(0), play(1))).statuses).toEqual(["verified", "failed"]);
  });

  it("fetches a signed URL as it is written, and nothing when offline", async () => {
    const asked: unknown[] = [];
    const server = createServer((request, response) => {
      asked.push(request.url);
      response.end(readFileSync(scratch("right", "run.mcap")));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const path = "/run.mcap?Credential=a%2Fb&Signature=c+d%3D";
    const link = named({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}` });
    expect((await verify(link, "--offline")).statuses).toEqual(["missing"]);
    expect(asked).toEqual([]);
    expect(await verify(link, "--strict")).toMatchObject({ status: 0, statuses: ["verified"] });
    expect(asked).toEqual([path]);
  });

  it("exits 2 on a review that it cannot read", async () => {
    const { status, stderr } = await dreamscope(["verify", scratch("absent.md")]);
    expect(status).toBe(2);
    expect(stderr).toContain("absent.md");
  });
});
