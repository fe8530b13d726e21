// The lines of OPENAC_PROBE_NET. They have no clock, and every counter becomes a number to plot.
import { type LineForm, PLAIN, pairsIn, type Statement, startingWith } from "./line";

const counters = (tag: string, last: string, says: Statement): LineForm => ({
  opening: "",
  pattern: startingWith(String.raw`\[${tag}\](?: [a-z/-]+=(?:\d+|NaN|inf)(?:ms)?)+`, last),
  read: (_, text) => ({ tag, text, fields: pairsIn(text), wording: "known", says }),
});

export const NET_TICK_FORM = counters("net-tick", "st=[A-Za-z]{1,40}", { kind: "net-tick" });
export const NET_FINAL_FORM = counters("net-final", String.raw`nakset=\d+`, PLAIN);
