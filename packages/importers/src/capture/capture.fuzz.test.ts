import { eventFromJson, eventToLine, InputError } from "@dreamscope/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Bytes } from "./testing/bytes";
import { type Imported, importCapture } from "./testing/import-capture";
import { Session } from "./testing/session";
import { skirmish } from "./testing/skirmish";

const whole = await importCapture(skirmish());

function firstPackets(count: number): Session {
  const session = skirmish();
  session.sent.length = count;
  return session;
}

/** The import, or nothing if it ended in a clear error. */
const attempt = (bytes: Uint8Array): Promise<Imported | undefined> =>
  importCapture(bytes).catch((error) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });

function expectWellFormed({ events, manifest }: Imported): void {
  const frames = events.map(({ frame }) => frame);
  expect(frames).toEqual(frames.toSorted((a, b) => a - b));
  expect(frames.at(-1) ?? 0).toBeLessThan(manifest.frames);
  for (const event of events.slice(0, 300)) eventFromJson(JSON.parse(eventToLine(event)));
}

describe.each(["pcap", "pcapng"] as const)("a damaged %s file", { timeout: 600_000 }, (format) => {
  const file = skirmish()[format]();
  const ends = Array.from({ length: 9 }, (_, count) => firstPackets(count)[format]().length);
  const [firstPacketAt = 0] = ends;

  it("keeps every whole packet before a cut, and says where it stops", async () => {
    for (let cut = firstPacketAt; cut < file.length; cut += 13) {
      const packets = ends.findLastIndex((end) => end <= cut);
      const { source, manifest, of } = await importCapture(file.subarray(0, cut));
      expect(source.records).toBe(packets);
      expect(of("message")).toEqual(whole.of("message").filter(({ record = 0 }) => record <= packets));
      expect(manifest.warnings.join().includes(`stops at byte ${ends[packets]},`)).toBe(
        cut !== ends[packets],
      );
    }
  });

  it("keeps everything before a tail of junk", async () => {
    const junk = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 600, size: "max" }),
      fc.constantFrom(new Uint8Array(4096), new Bytes().text("not a packet\n".repeat(50)).done()),
    );
    await fc.assert(
      fc.asyncProperty(junk, async (tail) => {
        const { events, manifest } = await importCapture(new Bytes().raw(file).raw(tail).done());
        expect(events).toEqual(whole.events);
        expect(manifest.warnings).toEqual([
          expect.stringContaining(`stops at byte ${file.length}, after packet 8`),
        ]);
      }),
    );
  });

  it("finds its way again after a damaged record, and names the bytes lost", async () => {
    const [from = 0, to = 0] = ends.slice(4);
    const { source, manifest, of } = await importCapture(file.slice().fill(0xff, from, from + 16));
    expect(source.records).toBe(7);
    expect(manifest.warnings).toEqual([
      expect.stringContaining(`Bytes ${from} to ${to - 1}, after packet 4`),
    ]);
    expect(of("message").at(-1)?.name).toBe("ObjectDelete");
  });

  it("gives well-formed events or a clear error, whichever bytes are changed", async () => {
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(file.length - 1)), fc.nat(255)), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(changes, async (bytes) => {
        const imported = await attempt(bytes.reduce((damaged, [at, value]) => damaged.with(at, value), file));
        if (imported) expectWellFormed(imported);
      }),
    );
  });
});

describe("messages of arbitrary bytes", { timeout: 600_000 }, () => {
  it("are each listed, and decoded or counted as bad, and never stop the import", async () => {
    const opcodes = [
      0xf745, 0xf747, 0xf748, 0xf749, 0xf74a, 0xf74b, 0xf74c, 0xf74e, 0xf619, 0xf625, 0x24, 0x197, 0x2da,
    ];
    const message = fc.tuple(fc.constantFrom(...opcodes), fc.uint8Array({ maxLength: 48, size: "max" }));
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 20, maxLength: 40 }), async (messages) => {
        const session = new Session();
        for (const [opcode, body] of messages) session.server(0, new Bytes().u32(opcode).raw(body));
        const imported = await importCapture(session);
        expect(imported.of("message")).toHaveLength(messages.length);
        expect(imported.of("message").filter(({ decoded }) => !decoded)).toHaveLength(
          imported.source.skipped,
        );
        expectWellFormed(imported);
      }),
    );
  });
});
