import { eventFromJson, eventToLine, InputError, toFrame, worldFrom, worldState } from "@dreamscope/core";
import fc from "fast-check";
import { gzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { importInputs } from "../import-inputs";
import { importFiles, utf8 } from "../testing/import-files";
import { importText } from "../testing/import-text";
import {
  apartLine,
  loginLine,
  logOf,
  netTickLine,
  objectLine,
  PLAYER,
  placeText,
  updateLine,
  WASP,
} from "../testing/openac-lines";

const step = (n: number, more = {}) => updateLine({ t: n, seq: `1/${n}/0/0`, server: [50 + n, 60], ...more });
const read = (...lines: (string | string[])[]) => importText(logOf(...lines));
const stateOf = (events) => worldState(worldFrom(events), toFrame(0), null);
const STATE = "style=0x8000003D fwd=0x44000007@1.50 side=0x65000010@1.25 turn=0x00000000@1.00";
const PATH =
  "distance=0.60 min=0.00 fail=340282346638528859811704183484516925440.00 speed=1.00 walk_run=15.00 run_rate=1.50";
const HERE = placeText([50, 60]);

const EVERY_FORM = [
  loginLine(),
  "-- portal: reveal 1 Login to 0xA9B40013",
  objectLine(1, "created"),
  "-- portal: reveal 1 Login to 0xA9B40013 completed",
  "login complete sent: teleport 0 arrived at 0xA9B40013",
  step(2),
  netTickLine(5),
  apartLine(3, [52, 60], [59, 60]),
  `[position] t=4.000 s=104.000 order MoveToObject target=0x80000A01 "Wasp" via=body steer=${HERE} target gap=? m ${PATH}`,
  `[position] t=4.100 s=104.100 order MoveToObject target=0x80000A01 "" via=stand-in steer=none ${PATH}`,
  `[position] t=4.200 s=104.200 order MoveToPosition via=order place (a place order) steer=${HERE} ${PATH}`,
  '[position] t=4.300 s=104.300 order TurnToObject target=0x80000A01 "Wasp" via=order heading (hidden) heading=12.5 speed=1.00 heading=0.00',
  "[position] t=4.400 s=104.400 order TurnToHeading heading=90.0 speed=1.00 heading=90.00",
  `[motion] t=5.000 recv 0x80000A01 seq=4 ctl=0 auto=0 type=0 ${STATE} actions=[0x1000005B#3@1.00 0x1000005C#4*@1.00]`,
  "[motion] t=5.100 recv 0x80000A01 seq=5 ctl=1 auto=0 type=6",
  `[motion] t=5.200 applied 0x80000A01 serial=2 session-body ${STATE}`,
  `[motion] t=5.300 interrupted 0x80000A01 serial=3 server-only ${STATE} actions=[]`,
  "[motion] t=5.400 window 0x80000A01 took serial=3",
  "[external-container] t=6.000 open requested 0x80000200 (requested 0x80000200, open 0x00000000)",
  `--   s=106.500 sent AutonomousPosition cell ${HERE} inst 1 ctl 0 tele 0 force 0 action 7 contact`,
  `--   s=106.600 got UpdatePosition cell ${HERE} inst 1 pos 9 tele 0 force 1 forced`,
  "--   s=106.700 teleport 1 started",
  "--   s=106.800 teleport 1 arrived in cell 0xA9B40013",
  "--   s=106.900 generation ended",
  "[objects] t=7.000 delete held for a create 0x80000001 inst=3 at nowhere, player at unknown",
  "[objects] t=8.000 world emptied with 2 objects",
  "[net-final] resends=1 nak-in=2 nak-out=0 rej-in=0 acks-out=9 acks-in=8 dup-drop=0 sanity-drop=0 cksum-fail=0 parked=0 reclaimed=0 uncached-nak=0 cache=0 nakset=0",
  "-- lifecycle: generation 2 Stopped",
];

it("understands every form of line, and decides whose rules apply", async () => {
  const { manifest, of } = await read(EVERY_FORM);
  expect(manifest).toMatchObject({
    warnings: [],
    options: { client: "openac" },
    players: [{ guid: PLAYER }],
    sources: [{ format: "openac-log", records: EVERY_FORM.length, skipped: 0 }],
  });
  expect(of("log").flatMap(({ known, text }) => (known ? [] : text))).toEqual([
    expect.stringContaining("window"),
  ]);
  expect(of("motion")).toMatchObject([
    { guid: PLAYER, kind: "move-to-object", target: WASP, destination: { x: 50 }, runRate: 1.5 },
    { guid: PLAYER, kind: "move-to-object", destination: undefined },
    { guid: PLAYER, kind: "move-to-position", runThreshold: 15 },
    { guid: PLAYER, kind: "turn-to-object", heading: 12.5 },
    { guid: PLAYER, kind: "turn-to-heading", heading: 90 },
    { guid: WASP, kind: "state", forward: "run", forwardSpeed: 1.5, sidestepSpeed: -1.25 },
    { guid: WASP, kind: "move-to-object" },
  ]);
  expect(of("portal").map(({ edge }) => edge)).toEqual(["entered", "loaded"]);
  expect([...of("queue"), ...of("leash"), ...of("step")]).toEqual([]);
});

describe("an update", () => {
  it.each([
    ["glide", "SteadyStateInterpolate", "enqueued"],
    ["jump (first update)", "SteadyStateInterpolate", "snapped"],
    ["jump (more than 4 m)", "SteadyStateInterpolate", "snapped"],
    ["placed (beyond 96 m)", "SteadyStateInterpolate", "snapped"],
    ["jump (body off the ground)", "AirborneSnap", "snapped"],
    ["placed (teleport)", "TeleportPlacement", "placed"],
    ["placed (far)", "FarSnapPlacement", "placed"],
    ["ignored, no ground flag, cell unchanged", "AirborneNoOperation", "none"],
    ["ignored, no ground flag, cell written 0xA9B40013 over 0xA9B40012", "AirborneNoOperation", "none"],
    ["rejected (bad position)", undefined, "none"],
    ["rejected (not authoritative)", undefined, "none"],
    ["rejected (no position yet)", undefined, "none"],
  ])("handled as %s takes %s", async (handling, arm, effect) => {
    const { of, manifest } = await read(step(1, { handling }));
    expect(of("route")).toMatchObject([
      { arm, effect, provenance: "recorded", playerDistance: 9.5, bodyToTarget: 1 },
    ]);
    expect(manifest.warnings).toEqual([]);
  });

  it("gives the body before and after, and none in between", async () => {
    const { of } = await read(
      step(1),
      step(9, { handling: "jump (more than 4 m)", before: [51, 60], after: [59, 60] }),
    );
    expect(of("body").map(({ frame, place, cause }) => [frame, place.x, cause])).toEqual([
      [0, 50, "tick"],
      [240, 51, "tick"],
      [240, 59, "packet"],
    ]);
  });

  it("has no route when the gate refused it or there is no body", async () => {
    const { of, events } = await read(
      step(2),
      step(3, { seq: "1/1/0/0", handling: "rejected (sequence)" }),
      step(4, { handling: "no body (left the resident landblocks)", after: null }),
    );
    expect(of("route")).toHaveLength(1);
    expect(of("position")[1]).toMatchObject({
      gate: "Rejected",
      refusal: "position",
      stored: { position: 2 },
    });
    expect(stateOf(events).entities).toMatchObject([{ body: null, serverPosition: { x: 54 } }]);
  });

  it.each([
    ["the next packet", { seq: "1/2/1/0" }, true],
    ["a later packet whose body stayed behind", { seq: "1/7/1/0", before: [51, 60] }, true],
    ["a later packet whose body came from out of range", { seq: "1/7/1/0" }, undefined],
    ["a later packet with the same teleport stamp", { seq: "1/7/0/0" }, false],
    ["a new incarnation", { seq: "2/2/1/0" }, undefined],
  ])("knows of %s whether its teleport stamp advanced", async (_, more, advanced) => {
    const { of } = await read(step(1), step(2, { server: [70, 60], ...more }));
    expect(of("route").map(({ teleportAdvanced }) => teleportAdvanced)).toEqual([undefined, advanced]);
  });

  it.each(['Sir "Quoted" Name', "Ünïcödé 名前 🐝", 'a" seq=1/2', "[Elite] Guard", 'Olthoi says, "hi"'])(
    "keeps the name %s",
    async (name) => {
      const { events } = await read(step(1, { name }));
      expect(stateOf(events).entities).toMatchObject([{ name, serverPosition: { x: 51 } }]);
    },
  );

  it("reads Rust's inf and NaN", async () => {
    const { of } = await read(step(1).replace("player=9.50", "player=inf"), step(2).replace("52.00", "NaN"));
    expect(of("route")).toMatchObject([{ playerDistance: Number.POSITIVE_INFINITY }]);
    expect(of("position")[1]).toMatchObject({ gate: "Rejected", refusal: "invalid" });
  });
});

it("takes the server's place from an apart line only where no update gave it", async () => {
  const { of } = await read(step(1), apartLine(2, [51, 60], [58, 60]), apartLine(4, [40, 60], [58, 60]));
  expect(of("position").map(({ cause, place }) => [cause, place.x])).toEqual([
    ["update", 51],
    ["held", 40],
  ]);
});

describe("a lifetime", () => {
  it.each([
    ["deleted by the server", 1, []],
    ["forgotten by the client", 1, []],
    ["delete for another incarnation ignored", 7, [{ incarnation: 1, body: { x: 51 } }]],
    ["stale create ignored", 0, [{ incarnation: 1, body: { x: 51 } }]],
    ["resent", 1, [{ incarnation: 1, body: { x: 51 } }]],
    ["created again", 2, [{ incarnation: 2, body: null, name: "Wasp" }]],
    ["described again", 1, [{ incarnation: 1, body: null, name: "Wasp" }]],
  ])("follows %s", async (what, instance, entities) => {
    const { events, of } = await read(objectLine(1, "created"), step(2), objectLine(3, what, instance));
    expect(stateOf(events).entities).toMatchObject(entities);
    expect(of("lifetime")).toHaveLength(2);
  });

  it.each([4.998, 5])("begins before an update that was printed first, when created at %d", async (t) => {
    const { events } = await read(step(1), step(5, { seq: "2/1/0/0" }), objectLine(t, "created again", 2));
    const types = events.map(({ type }) => type);
    expect(types.indexOf("lifetime")).toBeLessThan(types.lastIndexOf("position"));
    expect(stateOf(events).entities).toMatchObject([{ incarnation: 2, serverPosition: { x: 55 } }]);
  });
});

describe("time", () => {
  const framesOf = async (...lines: string[]) => {
    const { of, manifest } = await read(lines);
    return { frames: of("log").map(({ frame }) => frame), warnings: manifest.warnings };
  };

  it("runs on across the wrap", async () => {
    const lines = [-1, 0, 1].map((t, n) => step(n + 1, { t }));
    expect(lines[0]).toContain("t=999999.000");
    expect(await framesOf(...lines)).toEqual({ frames: [0, 30, 60], warnings: [] });
  });

  it.each([
    ["is set back", [step(1), step(2, { t: -3598, s: 102 }), step(3, { t: -3597, s: 103 })], [0, 30, 60]],
    ["has one wild reading", [step(1), step(2, { t: 70002, s: 102 }), step(3)], [0, 30, 60]],
    [
      "has one wild reading and no session clock",
      [step(1), objectLine(70002, "resent"), step(3)],
      [0, 0, 60],
    ],
  ])("carries on, and says so, when the clock %s", async (_, lines, frames) => {
    expect(await framesOf(...lines)).toEqual({
      frames,
      warnings: [expect.stringContaining("clock jumps at line 2")],
    });
  });

  it("believes a long silence", async () => {
    expect(await framesOf(step(1), objectLine(3601, "resent"), objectLine(3602, "resent"))).toEqual({
      frames: [0, 108_000, 108_030],
      warnings: [],
    });
  });

  it("keeps network counters apart, as numbers to plot", async () => {
    const { of } = await read(loginLine(), [5, 6, 7].map(netTickLine));
    const ticks = of("log").slice(1);
    expect(ticks.map(({ frame, time }) => [frame, time])).toEqual(
      [0, 30, 60].map((frame) => [frame, undefined]),
    );
    expect(ticks[2]?.fields).toEqual(
      expect.arrayContaining([
        { key: "in/s", value: 7 },
        { key: "maxgap", value: 21 },
      ]),
    );
  });

  it("makes a trip through a portal no longer than the log proves", async () => {
    const reveal = "-- portal: reveal 2 Portal to 0xA9B40013";
    const { of } = await read(step(1), reveal, reveal, step(90), step(93), `${reveal} completed`, step(99));
    expect(of("portal").map(({ frame }) => frame)).toEqual([89 * 30, 92 * 30]);
  });
});

describe("the position trail", () => {
  const sent = (s: number) =>
    `--   s=${s.toFixed(3)} sent MoveToState cell ${placeText([s - 100, 9])} inst 1 ctl 0 tele 0 force 0 action 3 contact`;

  it("is put back at its own time, once though it is printed twice", async () => {
    const { of, events } = await read(
      loginLine(),
      step(1),
      step(60),
      sent(111),
      sent(121),
      step(61),
      sent(121),
      sent(162),
    );
    expect(of("command").map(({ frame, guid, grounded }) => [frame, guid, grounded])).toEqual(
      [300, 600, 1830].map((frame) => [frame, PLAYER, true]),
    );
    expect(stateOf(events).entities[0]).toMatchObject({ body: { x: 62 }, provenance: { body: "recorded" } });
  });

  it("keeps its pace in a log with no variable set", async () => {
    const { of } = await read(loginLine(), "-- any heading:", sent(111), sent(113));
    expect(of("command").map(({ frame }) => frame)).toEqual([0, 60]);
  });
});

describe("sessions", () => {
  it("that follow one another start with an empty world", async () => {
    const { events, of, manifest } = await read(
      [loginLine(), step(1), "-- lifecycle: generation 1 Stopped"],
      [loginLine(PLAYER + 1, 2), step(40, { s: 3, guid: WASP + 1 })],
    );
    expect(of("marker").map(({ kind }) => kind)).toEqual(["login", "logout", "login"]);
    expect(stateOf(events)).toMatchObject({ player: "0x5000000B", entities: [{ guid: "0x80000A02" }] });
    expect(manifest).toMatchObject({ warnings: [], players: [{ guid: PLAYER }, { guid: PLAYER + 1 }] });
  });

  it("that run at once give each entity one body, and a warning", async () => {
    const both = (n: number) => [step(n), step(n, { s: n + 40, before: [1, 1] })];
    const log = logOf(loginLine(PLAYER, 1, "my-account"), loginLine(PLAYER + 1, 1, "bot"), both(1), both(2));
    const { of, manifest, events } = await importText(log);
    expect(of("body").map(({ place }) => place.x)).toEqual([50, 51]);
    expect(of("player")).toMatchObject([{ guid: PLAYER }]);
    expect(manifest.warnings).toEqual([expect.stringContaining("0x5000000A, 0x5000000B")]);
    expect(JSON.stringify(events)).not.toContain("my-account");
    expect((await importText(log, { player: PLAYER + 1 })).of("player")).toMatchObject([
      { guid: PLAYER + 1 },
    ]);
  });
});

describe("other output", () => {
  const forged = step(5, { name: "pelican" });

  it.each([
    '\u001ec[General] Orla says, "pelican=7"',
    `\u001ec${forged}`,
    `\u001er${loginLine(0x5000ffff)} pelican`,
    "[General] pelican=7",
    "[Trade] t=5.000 pelican",
    '[bot] [Tell] Orla tells you, "pelican"',
    "-- characters of pelican on Frostfell (1 of 11 slots)",
    `Orla says, "${forged}"`,
  ])("is counted and never kept: %s", async (line) => {
    const imported = await read(step(1), line, step(2));
    expect(JSON.stringify(imported)).not.toContain("pelican");
    expect(imported.manifest.sources).toMatchObject([
      { records: 2, skipped: 0, counts: { "lines of chat and other output, not kept": 1 } },
    ]);
  });

  it("is never kept, wherever it lands in a diagnostic", async () => {
    const chat = [
      "\u001ecOrla waves, pelican",
      '[General] Orla says, "pelican"',
      'Orla tells you, "pelican"',
    ];
    const lines = EVERY_FORM.flatMap((line) =>
      [...line].flatMap((_, at) => chat.map((text) => line.slice(0, at + 1) + text)),
    );
    const imported = await read(step(1), lines);
    expect(imported.events.filter((event) => JSON.stringify(event).includes("pelican"))).toEqual([]);
    expect(JSON.stringify(imported.manifest)).not.toContain("pelican");
  });
});

describe("bad input", () => {
  it.each([
    ["cut", step(2).slice(0, 120)],
    ["cut in its tag", "[posi"],
    ["cut in its head", step(2).slice(0, 22)],
    ["cut in its verb", objectLine(2, "forgotten by the client").slice(0, 24)],
    ["glued to another", step(2).slice(0, 55) + step(3)],
    ["behind other output", `loading${step(2)}`],
    ["a cut notice", loginLine().slice(0, -3)],
  ])("lists a line that is %s, and opens the rest", async (_, line) => {
    const { manifest, of } = await read(step(1), line, step(4));
    expect(manifest.sources).toMatchObject([{ records: 2, skipped: 1, problems: [{ record: 2 }] }]);
    expect(manifest.warnings).toEqual([expect.stringContaining("1 line could not be read")]);
    expect(of("log")).toHaveLength(2);
  });

  it("keeps a newer wording as text, with one warning that counts it", async () => {
    const newer = [
      step(2, { handling: "slid (on ice)" }),
      `${step(3)} queue=2`,
      step(4).replace(" server=", " speed=3.00 server="),
      '[position] t=5.000 s=105.000 stuck 0x80000A01 "Wasp" ticks=9',
      objectLine(6, "hidden by the server"),
      "[leash] t=7.000 armed 0x80000A01 offset=1.50",
      "[frame-time] worst=31ms",
      "--   s=107.500 snapped back",
    ];
    const { manifest, of } = await read(step(1), newer);
    expect(of("log").flatMap(({ known, text }) => (known ? [] : text))).toEqual(
      newer.map((line) => line.replace(/^-- +/, "")),
    );
    expect(manifest.warnings).toEqual([expect.stringMatching(/8 lines have a wording .* line 2 /)]);
    expect(of("position")).toHaveLength(3);
    expect(of("route").map(({ record }) => record)).toEqual([1, 3]);
  });

  it("says what to set when nothing was understood", async () => {
    const hint = expect.stringMatching(/nothing in it was understood.*OPENAC_POSITION_LOG=1/);
    const { manifest } = await read("\u001ec[General] hello", "-- connected");
    expect(manifest).toMatchObject({ warnings: [hint], leftOut: [{ reason: hint }] });
    const unknownTags = await importFiles({ "out.txt": "[streaming] pending=3\n" });
    expect(unknownTags.manifest).toMatchObject({ warnings: [hint], leftOut: [{ reason: hint }] });
    for (const text of ["", "starting\n[General] hello=1\n"])
      await expect(importFiles({ "client.log": text })).rejects.toMatchObject({ message: hint });
    expect((await read(loginLine())).manifest.warnings).toEqual([
      expect.stringContaining("OPENAC_PROBE_OBJECTS=1"),
    ]);
  });

  it.each([
    ["UTF-16 from PowerShell", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["timestamps", (text) => text.replace(/^(?=[[-])/gm, "2026-12-01T10:15:30.123Z ")],
    ["indentation and trailing spaces", (text) => text.replace(/^[[-].*$/gm, "    $& ")],
    ["no-break spaces", (text) => text.replaceAll(" s=1", "\u00a0s=1")],
    ["no last line ending", (text) => `${text}${step(9)}`],
  ])("reads the same with %s", async (_, mess) => {
    const [clean, messy] = [await read(EVERY_FORM), await importText(mess(logOf(EVERY_FORM)))];
    expect(messy.events.slice(0, clean.events.length)).toEqual(clean.events);
    expect(messy.manifest.warnings).toEqual([]);
  });

  it("gives sound events or a clear error, however it is corrupted", async () => {
    const bytes = utf8(logOf(EVERY_FORM));
    const change = fc.tuple(fc.nat(bytes.length - 1), fc.constantFrom(...utf8('-.()[]"=09x \n')));
    await fc.assert(
      fc.asyncProperty(fc.array(change, { maxLength: 30 }), async (changes) => {
        const damaged = bytes.slice();
        for (const [at, byte] of changes) damaged[at] = byte;
        const outcome = await importText(damaged).catch((error) => expect(error).toBeInstanceOf(InputError));
        let frame = 0;
        for (const event of outcome?.events ?? []) {
          expect(eventFromJson(JSON.parse(eventToLine(event)))).toEqual(event);
          expect(event.frame).toBeGreaterThanOrEqual(frame);
          frame = event.frame;
        }
      }),
    );
  });
});

describe("a session's folder", () => {
  const parts = Array.from({ length: 11 }, (_, n) => [`s/client.log.${11 - n}`, logOf(step(n + 1))]);
  const folder = {
    ...Object.fromEntries(parts),
    "s/client.log": "",
    "s/session.json": '{"account":"pelican"}',
    "s/status.jsonl": '{"e":"connected"}\n',
    "s/plugins/bot/bot.log": "[bot] pelican=1\n",
  };

  it.each([
    ["as files", folder],
    ["with a gzip", { ...folder, "s/client.log.3": gzipSync(utf8(folder["s/client.log.3"])) }],
    [
      "as a zip",
      {
        "s.zip": zipSync(
          Object.fromEntries(Object.entries(folder).map(([name, text]) => [name, utf8(text)])),
        ),
      },
    ],
  ])("opens as one recording %s", async (_, files) => {
    const { manifest, events } = await importFiles(files);
    const routes = events.filter((event) => event.type === "route");
    expect(routes.map(({ frame, source }) => [frame, source])).toEqual(parts.map((_, n) => [30 * n, n]));
    expect(manifest.warnings).toEqual([]);
    expect(manifest.leftOut).toBeUndefined();
    expect(manifest.sources).toHaveLength(11);
  });

  it("mends a line that a rotation cut in two", async () => {
    const text = logOf(step(1), step(2), step(3));
    const { manifest, events } = await importFiles({
      "client.log.1": text.slice(0, 300),
      "client.log": text.slice(300),
    });
    expect(events.filter(({ type }) => type === "route")).toHaveLength(3);
    expect(manifest.warnings).toEqual([]);
  });

  it("says when a file between two others is missing", async () => {
    const { manifest } = await importFiles({ "client.log.2": logOf(step(1)), "client.log": logOf(step(3)) });
    expect(manifest.warnings).toEqual([expect.stringContaining("The part before this one is missing")]);
  });

  it("is not mixed with another's", async () => {
    const { manifest } = await importFiles({
      "a/client.log": logOf(step(1)),
      "b/client.log.1": logOf(step(2)),
    });
    expect(manifest.leftOut).toMatchObject([{ name: "b/client.log.1" }]);
  });
});

it("shows a live log's lines when it pauses, and keeps one that comes late", async () => {
  const records: (number | undefined)[][] = [];
  let onRoute = () => {};
  async function* chunks() {
    for (const line of [step(1), step(300), step(2, { guid: WASP + 1 }), step(301, { server: [1, 1] })]) {
      const shown = new Promise<void>((resolve) => {
        onRoute = resolve;
      });
      yield utf8(`${line}\n`);
      await shown;
    }
  }
  const { warnings } = await importInputs([{ name: "client.log", size: null, chunks }], {
    options: {},
    emit(event) {
      if (event.type !== "position") return;
      records.push([event.record, event.frame]);
      onRoute();
    },
  });
  expect(records.flat()).toEqual([1, 0, 2, 8970, 3, 8970, 4, 9000]);
  expect(warnings).toEqual([]);
});
