import { toFrame, toGuid } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { decodeLink, linkUrl } from "./link/codec";
import { EMPTY_LINK } from "./link/link";
import { findLinks, linkMarkdown } from "./markdown";
import { findReviewFaults } from "./review";

const guid = toGuid(0x5000000a);
const pin = (path, value) => ({
  frame: toFrame(412),
  subject: { kind: "entity", guid },
  path,
  value,
  provenance: "recorded",
});

function markdownOf(...pins) {
  const link = { ...EMPTY_LINK, view: { ...EMPTY_LINK.view, frame: toFrame(412), entity: guid }, pins };
  return linkMarkdown(link, linkUrl(link, "https://studio.example/"));
}

const review = markdownOf(pin("queue.depth", 3), pin("name", "*A|b*  @c\\"), pin("body", { x: [1, null] }));

const faultsIn = (text: string) =>
  findReviewFaults(
    text,
    findLinks(text).map(({ fragment, line }) => ({ link: decodeLink(fragment).link, line })),
  );

describe("a review's visible text", () => {
  it.each([
    ["as it was written", review],
    ["quoted in a reply, with Windows line ends", review.replace(/^/gm, "> ").replaceAll("\n", "\r\n")],
    ["padded and with a value in bold", review.replace("| 3 |", "|   **3**   |").replaceAll("---", ":-----")],
    ["without a row", review.replace(/.*queue\.depth \|.*\n/, "")],
  ])("agrees with its link %s", (_, text) => {
    expect(faultsIn(text).ofLinks).toEqual([[]]);
  });

  it.each([
    ["| 3 |", "| 0 |", "line 5 gives the value of queue.depth of 0x5000000A as 0, but the link has 3"],
    ["| 3 | 412", "| 3 | 413", "gives the frame of queue.depth"],
    ["| recorded |", "| modelled |", "gives the provenance"],
    ["| 0x5000000A |", "| 0x5000000B |", "queue.depth of 0x5000000B, which the link does not pin"],
    ["[Frame 412", "[Frame 500", "the link's text says Frame 500, 0x5000000A"],
  ])("disagrees once %s is %s", (from, to, fault) => {
    expect(faultsIn(review.replace(from, to)).ofLinks).toEqual([[expect.stringContaining(fault)]]);
  });

  it("is held to its own link, and to no other", () => {
    const second = markdownOf(pin("queue.depth", 0)).replace("| 0 |", "| 3 |");
    expect(faultsIn(`${review}\n${second}`).ofLinks.map((faults) => faults.length)).toEqual([0, 1]);
  });

  it("has no ground once its link is gone", () => {
    expect(faultsIn(review.replace(/.*\n/, "")).tablesWithoutLink).toEqual([2]);
  });
});
