import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const cellar = scratch("cellar.mcap");

describe("probe", () => {
  beforeAll(() => dreamscope(["simulate", "cellar", "-o", cellar]));

  it("gives each cell's and object's verdict in a sentence", async () => {
    const { status, stdout } = await dreamscope([
      "probe",
      cellar,
      "--at",
      "(60,40,20.4)",
      "--radius",
      "0.48",
    ]);
    expect(status).toBe(0);
    expect(stdout).toContain("0x7F7F0100  Polygon 0x0000 is accepted: the sphere reaches 0.080 m through it");
    expect(stdout).toContain("0x7F7F0101  No candidate");
    expect(stdout).toContain("object 0x01000001");
  });

  it("takes lists of numbers as PowerShell passes them, with spaces for commas", async () => {
    const dumps = fileURLToPath(new URL("../../../../fixtures/inputs/cellar", import.meta.url));
    const probe = (point: string, place: string) =>
      dreamscope(["probe", dumps, "--at", point, "--place", `0x01000002=${place}`, "--radius", "0.48"]);
    const [typed, passed] = await Promise.all([
      probe("60,40,20.4", "60,40,20,90"),
      probe("60 40 20.4", "60 40 20 90"),
    ]);
    expect(passed).toMatchObject({ status: 0, stdout: typed.stdout });
  });

  it("refuses a point that is not three numbers, and an input with no geometry", async () => {
    writeFileSync(
      scratch("probe.log"),
      "[cell-transit] 0x01010100 -> 0x01010101 pos=(1.000,4.000,0.000) reason=test\n",
    );
    const outcomes = await Promise.all([
      dreamscope(["probe", cellar, "--at", "1,2", "--radius", "1"]),
      dreamscope(["probe", scratch("probe.log"), "--at", "1,2,3", "--radius", "1"]),
    ]);
    expect(outcomes).toMatchObject([
      { status: 2, stderr: expect.stringContaining("X,Y,Z") },
      { status: 2, stderr: expect.stringContaining("no geometry to probe") },
    ]);
  });

  it.skipIf(!hasRealData)(
    "gives the cottage's figures as JSON, and keeps a placement in the recording",
    async () => {
      await dreamscope([
        "import",
        realData("acdream", "issue98"),
        "--place",
        "0x01000A2B=0xA9B40147",
        "-o",
        scratch("cottage.mcap"),
      ]);
      const { json } = await dreamscope([
        "probe",
        scratch("cottage.mcap"),
        "--at",
        "141.7892,7.1347,93.3117",
        "--radius",
        "0.48",
        "--json",
      ]);
      const near = (value: number) => expect.closeTo(value, 3.7);
      expect(json()).toMatchObject({
        cells: [
          {
            cell: "0xA9B40143",
            local: [near(-11.2892), near(4.3653), near(-0.6883)],
            nearest: {
              polygon: "0x0004",
              distance: near(-0.6883),
              gap: near(0.2083),
              insideEdges: false,
              overlapsSphere: false,
            },
          },
          { cell: "0xA9B40146", nearest: null },
          { cell: "0xA9B40147" },
        ],
        objects: [{ object: "0x01000A2B" }],
      });
    },
  );
});
