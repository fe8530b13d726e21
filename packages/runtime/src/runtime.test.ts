import { type Delta, toFrame, type World, type WorldEvent, worldFrom } from "@dreamscope/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createReplay } from "./replay";
import { createRuntime, type Runtime } from "./runtime";
import { A, B, CHEST, inCell, PACK, watched } from "./testing/watched";

describe("a runtime", () => {
  it("stamps each delta with the frame of its commit, and counts entities and objects together", () => {
    let frame = 4;
    const { session, deltas } = watched({ now: () => ({ frame: toFrame(frame++) }), provenance: "modelled" });
    session.create({ guid: A, incarnation: 1 });
    session.addItem({ guid: B });
    expect(deltas).toMatchObject([
      { type: "entity", frame: 5, sequence: 1, provenance: "modelled" },
      { type: "inventory", frame: 6, sequence: 2 },
    ]);
  });

  it("hands out nothing by which it can be changed", () => {
    const { runtime, session, deltas } = watched();
    const place = { ...inCell(1) };
    session.create({ guid: A, incarnation: 1, place });
    place.x = 99;
    runtime.state$.subscribe((world) => world.entities.clear());
    expect(runtime.entity(A)?.place?.x).toBe(1);
    expect([deltas[0], runtime.entity(A), runtime.entity(A)?.place].map(Object.isFrozen)).toEqual([
      true,
      true,
      true,
    ]);
  });

  it("shows no subscriber a world that is ahead of its deltas, when another commits from a snapshot", () => {
    const { runtime, session, deltas } = watched();
    const seen: string[] = [];
    runtime.state$.subscribe(({ items }) => items.size === 1 && session.addItem({ guid: B }));
    runtime.state$.subscribe(({ items }) => seen.push(`${items.size} after ${deltas.length}`));
    session.addItem({ guid: A });
    expect(seen).toEqual(["0 after 0", "1 after 1", "2 after 2"]);
  });

  it("passes an error of its recorder to the caller, after everyone has heard", () => {
    const emit = (event: WorldEvent): void => {
      if (event.type === "entity") throw new Error("the disk is full");
    };
    const { session, trace } = watched({ emit });
    expect(() => session.create({ guid: A, incarnation: 1 })).toThrow("the disk is full");
    expect(trace()).toEqual(["1.1 Registered A"]);
  });

  const guid = fc.constantFrom(A, B);
  const cell = fc.nat(2).map(inCell);
  const holder = fc.constantFrom(PACK, CHEST);
  const operation: fc.Arbitrary<(runtime: Runtime) => unknown> = fc.oneof(
    fc
      .record({ guid, incarnation: fc.nat(3), place: cell })
      .map((it) => (r: Runtime) => r.session().create(it)),
    fc.tuple(guid, cell).map(
      ([it, place]) =>
        (r: Runtime) =>
          r.session().reposition(it, { place }),
    ),
    guid.map((it) => (r: Runtime) => r.session().withdraw(it)),
    guid.map((it) => (r: Runtime) => r.session().delete(it)),
    fc.record({ guid, container: holder }).map((it) => (r: Runtime) => r.session().addItem(it)),
    guid.map((it) => (r: Runtime) => r.session().requestMove(it, { action: "drop" })),
    guid.map((it) => (r: Runtime) => r.session().rollBackMove(it)),
    fc.tuple(holder, fc.array(guid)).map((it) => (r: Runtime) => r.session().replaceContents(...it)),
    fc.constant((r: Runtime) => r.reset()),
  );

  it("gives all one gapless order, which rebuilds its state, whatever callbacks commit", () => {
    const operations = fc.array(operation, { maxLength: 30, size: "max" });
    fc.assert(
      fc.property(operations, operations, (outer, reactions) => {
        const inner = [...reactions];
        const emitted: WorldEvent[] = [];
        const runtime = createRuntime({ emit: (event) => emitted.push(event) });
        const heard: [Delta[], Delta[]] = [[], []];
        let state: World | undefined;
        runtime.deltas$.subscribe((delta) => heard[0].push(delta) && inner.pop()?.(runtime));
        runtime.deltas$.subscribe((delta) => heard[1].push(delta));
        runtime.state$.subscribe((world) => {
          state = world;
        });
        for (const play of outer) play(runtime);
        expect(heard[1]).toEqual(heard[0]);
        for (const [index, { generation, sequence }] of heard[1].entries()) {
          const before = heard[1][index - 1];
          expect(sequence).toBe(before?.generation === generation ? before.sequence + 1 : 1);
        }
        expect(state).toEqual(worldFrom(emitted));
      }),
    );
  });
});

describe("an optimistic move", () => {
  function asked() {
    const stages: string[] = [];
    const run = watched({ emit: (event) => event.type === "move" && stages.push(event.stage) });
    run.session.addItem({ guid: A, container: PACK, slot: 1 });
    run.session.requestMove(A, { action: "put", container: CHEST, slot: 0 });
    return { ...run, stages, causes: () => run.deltas.slice(1).map(({ cause }) => cause) };
  }

  it("publishes nothing more when it is confirmed as asked", () => {
    const { session, stages, causes } = asked();
    session.confirmMove(A, { container: CHEST, slot: 0 });
    expect(causes()).toEqual(["optimistic"]);
    expect(stages).toEqual(["requested", "confirmed"]);
    expect(session.rollBackMove(A)).toBe(false);
  });

  it("rolls back past a request that it superseded", () => {
    const { runtime, session, stages } = asked();
    session.requestMove(A, { action: "wield", wielder: B, equipLocation: 1 });
    expect(runtime.item(A)).toEqual({ guid: A, container: 0, wielder: B, equipLocation: 1 });
    session.rollBackMove(A);
    expect(runtime.item(A)).toEqual({ guid: A, container: PACK, slot: 1 });
    expect(stages).toEqual(["requested", "superseded", "requested", "rolled-back"]);
  });

  it("leaves the wielder unknown where a wield does not name one", () => {
    const { runtime, session } = asked();
    session.requestMove(A, { action: "wield", equipLocation: 1 });
    expect(runtime.item(A)).toEqual({ guid: A, container: 0, equipLocation: 1 });
    session.confirmMove(A, { container: PACK });
    expect(runtime.item(A)?.wielder).toBe(0);
    session.confirmMove(A, { equipLocation: 2 });
    expect(runtime.item(A)).toEqual({ guid: A, container: 0, equipLocation: 2 });
  });

  it("outlasts a listing that crossed it, and rolls back to what the listing said", () => {
    const { runtime, session } = asked();
    session.replaceContents(PACK, [B, CHEST, A]);
    expect(runtime.item(A)?.container).toBe(CHEST);
    session.rollBackMove(A);
    expect(runtime.item(A)).toMatchObject({ container: PACK, slot: 2 });
  });
});

describe("an object's incarnation", () => {
  it("is named by its removal, and guards against a stale create or delete", () => {
    const { session, deltas } = watched();
    for (const incarnation of [1, 2, 1]) session.addItem({ guid: A, incarnation });
    expect([session.removeItem(A, 1), session.removeItem(A, 2)]).toEqual([false, true]);
    expect(deltas.map(({ edge, incarnation }) => `${edge} ${incarnation}`)).toEqual([
      ...["Added 1", "Removed 1", "Added 2", "Removed 2"],
    ]);
  });
});

describe("a replay", () => {
  function recorded(): Delta[] {
    const { session, deltas } = watched();
    session.create({ guid: A, incarnation: 1 });
    session.addItem({ guid: B });
    return deltas;
  }

  function listen() {
    const replay = createReplay();
    const heard: unknown[] = [];
    replay.entity$.subscribe((delta) => heard.push(delta));
    replay.inventory$.subscribe((delta) => heard.push(delta));
    replay.state$.subscribe((world) => heard.push(world.entities.size + world.items.size));
    return { replay, heard };
  }

  it("emits recorded deltas unchanged, faults and all, and then the state", () => {
    const faulty = [...recorded(), ...recorded()].reverse();
    const { replay, heard } = listen();
    replay.advance(faulty);
    expect(heard).toEqual([...faulty, 2]);
  });

  it("seeks with a snapshot and no deltas, and leaves that snapshot alone when it plays on", () => {
    const deltas = recorded();
    const snapshot = worldFrom(deltas.slice(0, 1));
    const { replay, heard } = listen();
    replay.seek(snapshot);
    replay.advance(deltas.slice(1));
    expect(heard).toEqual([1, deltas[1], 2]);
    expect(snapshot.items.size).toBe(0);
  });
});
