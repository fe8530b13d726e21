import type { LeftOut } from "@dreamscope/workbench";
import type { TestCase } from "../junit";

/** A CI that reads only the JUnit report must not see a pass either. */
export const leftOutCase = ({ name, reason }: LeftOut): TestCase => ({
  name: `reads ${name}`,
  outcome: { kind: "error", message: reason },
});
