import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyLink, FULL_LINK } from "../testing/links";
import { decodeLink, encodeLink, isLink, linkUrl } from "./codec";
import { lengthWarning } from "./length";
import { EMPTY_LINK } from "./link";

const FRAGMENT = encodeLink(FULL_LINK);

describe("a whole link", () => {
  it("restores every field, a signed URL character for character", () => {
    expect(decodeLink(linkUrl(FULL_LINK, "https://example.org/tools/studio/#old"))).toEqual({
      link: FULL_LINK,
      problems: [],
    });
  });

  it("restores any link", () => {
    fc.assert(
      fc.property(
        anyLink,
        (link) => void expect(decodeLink(encodeLink(link))).toEqual({ link, problems: [] }),
      ),
    );
  });

  it("can be read by a person, and holds nothing that ends a URL in Markdown", () => {
    expect(FRAGMENT).toMatch(/^v=1&frame=412&event=3&entity=0x5000000A&/);
    fc.assert(fc.property(anyLink, (link) => /^[\w%&=+,:.-]+[0-9a-f]$/.test(encodeLink(link))));
  });

  it("survives a tool that escapes more, or writes HTML entities", () => {
    expect(decodeLink(FRAGMENT.replaceAll(",", "%2C").replaceAll("+", "%20")).problems).toEqual([]);
    expect(decodeLink(FRAGMENT.replaceAll("&", "&amp;"))).toEqual({ link: FULL_LINK, problems: [] });
  });

  it("may be typed by hand, with no version or checksum", () => {
    const { link, problems } = decodeLink("http://localhost/#url=run.mcap&frame=7&entity=5000000a");
    expect(problems).toEqual([]);
    expect(link).toMatchObject({ data: { url: "run.mcap" }, view: { frame: 7, entity: 0x5000000a } });
  });

  it("is told from a recording's URL and a file name", () => {
    expect(
      [`https://a.example/#${FRAGMENT}`, "#v=1&fra", "https://a.example/run.mcap", "notes#1.md"].map(isLink),
    ).toEqual([true, true, false, false]);
  });
});

describe("a damaged link", () => {
  it("is noticed wherever it is cut", () => {
    for (let length = "v=1".length; length < FRAGMENT.length; length++) {
      expect(decodeLink(FRAGMENT.slice(0, length)).problems[0]).toMatch(/cut short/);
    }
  });

  it("keeps the view and the hash when the cut is in the slice", () => {
    const { link } = decodeLink(FRAGMENT.slice(0, FRAGMENT.indexOf("&slice=") + 23));
    expect(link).toEqual({ ...FULL_LINK, data: { ...FULL_LINK.data, slice: undefined } });
  });

  it("loses only the field at fault, and names it", () => {
    const { link, problems } = decodeLink(FRAGMENT.replace(/eye=[^&]*/, "eye=up"));
    expect(problems).toEqual([
      expect.stringMatching(/changed after/),
      expect.stringMatching(/"eye".*a number/),
    ]);
    const camera = { ...FULL_LINK.view.camera, eye: undefined };
    expect(link).toEqual({ ...FULL_LINK, view: { ...FULL_LINK.view, camera } });
  });

  it("says that a newer version is newer, and opens the fields that it knows", () => {
    const { link, problems } = decodeLink("#v=2&frame=9&hologram=1");
    expect(problems[0]).toMatch(/version 2, newer/);
    expect(link.view.frame).toBe(9);
  });

  it("refuses wild frames and deep nesting", () => {
    const { link, problems } = decodeLink(`frame=1e15&pin=1,,world,player,,${"[".repeat(1e5)}`);
    expect(problems).toEqual([
      expect.stringMatching(/frame number/),
      expect.stringMatching(/levels of nesting/),
    ]);
    expect(link).toEqual(EMPTY_LINK);
  });

  it("cannot reach an object's prototype", () => {
    const { link } = decodeLink("layer.__proto__=1&filter.__proto__=x&__proto__.polluted=1");
    expect(Object.getPrototypeOf(link.view.filters)).toBe(Object.prototype);
    expect({}).not.toHaveProperty("polluted");
  });

  it("never changes silently and never throws, whatever is put into it", () => {
    const edit = fc.tuple(
      fc.nat(FRAGMENT.length),
      fc.nat(6),
      fc.string({ unit: "binary-ascii", maxLength: 4 }),
    );
    fc.assert(
      fc.property(edit, ([at, removed, inserted]) => {
        const { link, problems } = decodeLink(
          `#${FRAGMENT.slice(0, at)}${inserted}${FRAGMENT.slice(at + removed)}`,
        );
        if (problems.length === 0) expect(link).toEqual(FULL_LINK);
        expect(decodeLink(encodeLink(link)).problems).toEqual([]);
      }),
    );
  });
});

it("warns of each limit that a link's length passes", () => {
  expect(lengthWarning(2000)).toBeUndefined();
  expect(lengthWarning(2001)).toBe("Too long for a Discord message (2,000).");
  expect(lengthWarning(70_000)).toMatch(/Slack.*GitHub comment \(65,536\)/);
});
