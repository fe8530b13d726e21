import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { decodeLink, encodeLink, linkUrl } from "./link/codec";
import type { Link } from "./link/link";
import { findLinks, linkMarkdown } from "./markdown";
import { FULL_LINK } from "./testing/links";

const URL = linkUrl(FULL_LINK, "https://example.org/studio/");
const tagsOf = (markdown: string) =>
  [...marked.parse(markdown, { async: false }).matchAll(/<(\w+)/g)].map(([, tag]) => tag);

function saying(text: string): Link {
  return {
    ...FULL_LINK,
    data: { name: `x${text}` },
    view: { ...FULL_LINK.view, note: `${text.replaceAll("\n", " ")}x` },
    pins: FULL_LINK.pins.map((pin) => ({ ...pin, value: text })),
    notes: [{ id: "1", text }],
  };
}

describe("copy as Markdown", () => {
  it("sets out a link with its note and a row for each pin", () => {
    expect(linkMarkdown(FULL_LINK, "URL").split("\n")).toEqual([
      "[Frame 412 after 3 of its events, 0x5000000A](URL) in run (2).mcap",
      "",
      "> Snaps (twice) at \\*96 m\\*.",
      "> Why?",
      "",
      "| Of | Pin | Value | Frame | Provenance |",
      "| --- | --- | --- | --- | --- |",
      "| 0x5000000A | queue.depth | 3 | 412 | modelled |",
      "",
      "- On 0x5000000A, frame 400: Starts, here",
      "",
    ]);
  });

  it("keeps names and notes as text", () => {
    const parts = [
      "<img src=x onerror=y>",
      "[a](b)",
      "![a](b)",
      "|",
      "\n",
      "`",
      "**",
      "# ",
      "- ",
      "1. ",
      "---",
      "\\",
      "a",
    ];
    const hostile = fc.array(
      fc.constantFrom(...parts, "https://a.example", "www.a.example", "a@b.example", "    "),
    );
    const plain = tagsOf(linkMarkdown(saying("plain"), URL));
    expect(tagsOf(parts.join(""))).toContain("img");
    fc.assert(
      fc.property(
        hostile,
        (parts) => void expect(tagsOf(linkMarkdown(saying(parts.join("")), URL))).toEqual(plain),
      ),
    );
  });

  it("does not let a note plant a second link", () => {
    expect(findLinks(linkMarkdown(saying(URL), URL))).toHaveLength(1);
  });
});

describe("finding links", () => {
  it.each([
    ["inline", `See [this](${URL} "title").`],
    ["bare, before a full stop", `See ${URL}.`],
    ["in brackets", `(see ${URL}), then`],
    ["in angle brackets", `<${URL}>`],
    ["as its own text", `[${URL}](${URL})`],
    ["in a reference", `[1]: ${URL}`],
    ["in a table", `|a|${URL}|`],
    ["in emphasis", `**${URL}**_`],
    ["in code", `\`${URL}\``],
    ["in HTML", `<a href="${URL.replaceAll("&", "&amp;")}">here</a>`],
  ])("finds one %s", (_, text) => {
    expect(findLinks(`# Review\r\n\r\n${text}\r\n`)).toEqual([
      { fragment: `#${encodeLink(FULL_LINK)}`, line: 3 },
    ]);
  });

  it("finds a cut link, so that it can be reported", () => {
    const [cut] = findLinks(URL.slice(0, 200));
    expect(decodeLink(cut?.fragment ?? "").problems[0]).toMatch(/cut short/);
  });

  it("passes over other links", () => {
    expect(
      findLinks("https://a.example/#top https://a.example/watch?v=1&t=2 https://a.example/#v=onepage&q"),
    ).toEqual([]);
  });
});
