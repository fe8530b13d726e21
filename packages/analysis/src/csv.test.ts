import { describe, expect, it } from "vitest";
import { csvLine } from "./csv";

describe("CSV", () => {
  it.each(["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "＝1+1"])(
    "keeps %j from running as a formula",
    (text) => {
      expect(csvLine([text])).toBe(`"'${text}"`);
    },
  );

  it("leaves negative numbers as numbers", () => {
    expect(csvLine([-1.5, "-0.6883", "-1e-7"])).toBe("-1.5,-0.6883,-1e-7");
  });

  it("quotes whatever could start a new cell or row", () => {
    expect(csvLine(['a,"b"', "x;=1", "one\n=two"])).toBe('"a,""b""","x;=1","one\n=two"');
  });

  it("writes what is unknown as empty, not as zero", () => {
    expect(csvLine([0, null, undefined])).toBe("0,,");
  });
});
