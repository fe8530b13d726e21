// client.jsonl is what `cargo run -- client.jsonl nan` writes. It is kept so that the tests need no Rust.
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { dreamscope } from "../../../apps/cli/src/testing/run";

const LOG = fileURLToPath(new URL("client.jsonl", import.meta.url));

it("the Rust recorder's log gives the client's state", async () => {
  const { json, stderr } = await dreamscope([
    "state",
    LOG,
    "--frame",
    "9",
    "--entity",
    "0x80000002",
    "--json",
  ]);
  expect(stderr).toBe("");
  expect(json()).toMatchObject({ player: "0x50000001", timeSeconds: 0.3 });
  expect(json().entities).toMatchObject([
    {
      name: "Drudge Skulker",
      serverPosition: { cell: "0xA9B40001", x: 12, y: 12.3, z: 94 },
      body: { x: 11 },
      arm: "SteadyStateInterpolate",
      queue: { depth: 1 },
      leash: { armed: true, start: 10, max: 50 },
    },
  ]);
});

it("its last body keeps the NaN that serde wrote as null", async () => {
  const { stdout } = await dreamscope(["events", LOG, "--where", "frame:18"]);
  expect(stdout).toContain('"x":"NaN","y":12.3');
});
