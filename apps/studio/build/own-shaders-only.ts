import type { Plugin } from "vite";

/** In three's build, each built-in shader is a string on one line. */
const SHADER = /^(var|const) ([\w$]+) = "(?:[^"\\\n]|\\.)*";$/gm;

/** The renderer puts these before any material's own shader. */
const ALWAYS_USED = new Set(["colorspace_pars_fragment", "tonemapping_pars_fragment"]);

/**
 * The scene draws with its own shaders only, and three's would be a thirtieth of the first load. Take this
 * plugin out before using one of three's materials: each would fail to compile, and say so.
 */
export const ownShadersOnly = (): Plugin => ({
  name: "own-shaders-only",
  apply: "build",
  transform: {
    filter: { id: /three\.module\.js$/ },
    handler: (code) =>
      code.replace(SHADER, (line, keyword, name) =>
        ALWAYS_USED.has(name) ? line : `${keyword} ${name} = "\\n#error left out of the build";`,
      ),
  },
});
