import subsetFont from "subset-font";
import type { Plugin } from "vite";

const span = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));

/** Latin-1 and the studio's own signs. The system's fonts draw any other character. */
const CHARACTERS = `${span(0x20, 0x7e)}${span(0xa0, 0xff)}–—‘’“”…↑↓−`;

/** Keeps the characters and weights in use, which more than halves the fonts. */
export const smallFonts = (): Plugin => ({
  name: "small-fonts",
  async generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== "asset" || !file.fileName.endsWith(".woff2")) continue;
      file.source = await subsetFont(Buffer.from(file.source), CHARACTERS, {
        targetFormat: "woff2",
        noLayoutClosure: true,
        variationAxes: { wght: { min: 400, max: 700 } },
      });
    }
  },
});
