import type { Delta } from "@dreamscope/core";
import { gateUpdate, type Stamps } from "@dreamscope/motion";
import { config } from "rxjs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Host } from "./host";
import { A, B, CHEST, describeDelta, inCell, PACK, watched } from "./testing/watched";

const a = (incarnation = 1) => ({ guid: A, incarnation, place: inCell(1) });
const b = { guid: B, incarnation: 1, place: inCell(1) };

describe("from inside a callback", () => {
  it("1: a new subscriber hears only later commits, and a removed one hears no more", () => {
    const { runtime, session, trace, on } = watched();
    const [joiner, leaver] = [[] as string[], [] as string[]];
    const leaving = runtime.deltas$.subscribe((delta) => leaver.push(describeDelta(delta)));
    session.create(b);
    on("Registered", () => {
      session.update(A, "vector");
      leaving.unsubscribe();
      runtime.deltas$.subscribe((delta) => joiner.push(describeDelta(delta)));
      session.update(B, "vector");
    });
    session.create(a());
    expect(trace()).toEqual(["1.1 Registered B", "1.2 Registered A", "1.3 Updated A", "1.4 Updated B"]);
    expect(leaver).toEqual(["1.1 Registered B"]);
    expect(joiner).toEqual(["1.4 Updated B"]);
  });

  it("2: creating the reported entity again refreshes it under the same key", () => {
    const { session, trace, on } = watched();
    const inner = vi.fn(() => session.create(a()));
    on("Registered", inner);
    const key = session.create(a());
    expect(trace()).toEqual(["1.1 Registered A", "1.2 Updated A"]);
    expect(inner).toHaveReturnedWith(key);
    expect(key).toEqual({ guid: A, incarnation: 1, localId: 1_000_000 });
  });

  it("2: deleting it in mid-move leaves it deleted", () => {
    const { runtime, session, trace, on } = watched();
    session.create(a());
    on("Updated", () => session.delete(A));
    session.reposition(A, { place: inCell(2) });
    expect(trace()).toEqual(["1.1 Registered A", "1.2 Updated A", "1.3 Rebucketed A", "1.4 Deleted A"]);
    expect(runtime.entity(A)).toBeUndefined();
  });

  it("2: replacing it in mid-replacement leaves the newest, and gives the outer create no key", () => {
    const { runtime, session, deltas, on } = watched();
    session.create(a(1));
    on("Deleted", () => session.create(a(3)));
    expect(session.create(a(2))).toBeUndefined();
    expect(deltas.map(({ edge, incarnation }) => `${edge} ${incarnation}`)).toEqual([
      ...["Registered 1", "Deleted 1", "Registered 2", "Deleted 2", "Registered 3"],
    ]);
    expect(runtime.entity(A)?.incarnation).toBe(3);
  });

  it("3: a reset in mid-create leaves nothing, and the old handle mute", () => {
    const { runtime, session, trace, on } = watched();
    on("Registered", () => runtime.reset());
    expect(session.create(a())).toBeUndefined();
    expect(session.create(b)).toBeUndefined();
    expect(runtime.entities()).toEqual([]);
    runtime.session().create(b);
    expect(trace()).toEqual([
      "1.1 Registered A",
      "1.2 Withdrawn A",
      "1.3 Deleted A",
      "1.4 Cleared 0",
      "2.1 Registered B",
    ]);
  });

  it("3: a reset in mid-listing leaves no object and no open move", () => {
    const { runtime, session, trace, on } = watched();
    session.addItem({ guid: A, container: PACK });
    session.addItem({ guid: B, container: PACK });
    on("Moved", () => {
      session.requestMove(A, { action: "drop" });
      runtime.reset();
    });
    session.replaceContents(CHEST, [A, B]);
    expect(trace().slice(2)).toEqual([
      ...["1.3 Moved A", "1.4 Moved B", "1.5 Moved A", "1.6 Removed A", "1.7 Removed B", "1.8 Cleared 0"],
    ]);
    expect(runtime.items()).toEqual([]);
    expect(runtime.session().rollBackMove(A)).toBe(false);
  });

  it("4: a container given new contents keeps those, not the rest of the older listing", () => {
    const { runtime, session, deltas, on } = watched();
    session.addItem({ guid: A, container: PACK });
    session.addItem({ guid: B, container: PACK });
    on("Moved", () => session.replaceContents(CHEST, [B]));
    session.replaceContents(CHEST, [A, B]);
    expect(deltas.slice(2)).toMatchObject([
      { guid: A, container: CHEST, slot: 0 },
      { guid: B, container: CHEST, slot: 1 },
      { guid: A, container: 0 },
      { guid: B, container: CHEST, slot: 0 },
    ]);
    expect(runtime.items()).toMatchObject([{ container: 0 }, { container: CHEST, slot: 0 }]);
  });
});

/** Holds a resource for each local ID, and fails the edges that it is told to. */
function drawingHost(takesResourceFirst = true) {
  const resources = new Set<number>();
  const failing = new Set<Delta["edge"]>();
  const host: Host = {
    receive(delta) {
      if (delta.type !== "entity") return true;
      if (delta.edge === "Registered" && takesResourceFirst) resources.add(delta.localId);
      if (failing.has(delta.edge)) return false;
      if (delta.edge === "Deleted" || delta.edge === "Withdrawn") resources.delete(delta.localId);
      else resources.add(delta.localId);
      return true;
    },
  };
  return { host, resources, failing };
}

describe("the host", () => {
  it("5: one that throws after the commit undoes nothing, and starves nobody", () => {
    const onHostError = vi.fn();
    const receive = vi.fn((): boolean => {
      throw new Error(`cell ${runtime.entity(A)?.cell}, ${trace().length} heard`);
    });
    const { runtime, session, trace } = watched({ host: { receive }, onHostError });
    expect(session.create(a())).toBeDefined();
    expect(onHostError.mock.calls).toMatchObject([
      [{ message: `cell ${inCell(1).cell}, 0 heard` }, { guid: A }],
    ]);
    expect(trace()).toEqual(["1.1 Registered A"]);
  });

  it.each([true, false])("6: one that fails to draw keeps the ID claimed (resources taken: %s)", (taken) => {
    const { host, resources, failing } = drawingHost(taken);
    const { runtime, session } = watched({ host, localIds: { first: 1, last: 1 } });
    failing.add("Registered");
    session.create(a());
    expect(resources.size).toBe(Number(taken));
    expect(runtime.entity(A)?.localId).toBe(1);
    expect(() => session.create(b)).toThrow(RangeError);
    session.delete(A);
    expect(resources.size).toBe(0);
    expect(session.create(b)?.localId).toBe(1);
  });

  it("7: a teardown still owed holds its ID, and its retry spares the incarnation created again", () => {
    const { host, resources, failing } = drawingHost();
    const { runtime, session, trace } = watched({ host, localIds: { first: 1, last: 2 } });
    const old = session.create(a());
    failing.add("Deleted");
    session.delete(A);
    expect(session.create(a())?.localId).toBe(2);
    expect(() => session.create(b)).toThrow(RangeError);
    expect(runtime.retryTeardowns()).toMatchObject([{ edge: "Deleted", localId: 1 }]);
    failing.clear();
    expect(runtime.retryTeardowns()).toEqual([]);
    expect([...resources]).toEqual([2]);
    expect(old && runtime.entity(old)).toBeUndefined();
    expect(session.create(b)?.localId).toBe(1);
    expect(trace()).toEqual(["1.1 Registered A", "1.2 Deleted A", "1.3 Registered A", "1.4 Registered B"]);
  });

  it("7: a withdrawal still owed is forgiven once the entity is back in the world", () => {
    const { host, resources, failing } = drawingHost();
    const { runtime, session } = watched({ host });
    session.create(a());
    failing.add("Withdrawn");
    session.withdraw(A);
    expect(runtime.retryTeardowns()).toHaveLength(1);
    session.create(a());
    failing.clear();
    expect(runtime.retryTeardowns()).toEqual([]);
    expect(resources.size).toBe(1);
  });
});

describe("identity", () => {
  it("8: a delete of a withdrawn incarnation retires it once, and frees its ID", () => {
    const { session, trace } = watched({ localIds: { first: 1, last: 1 } });
    session.create(a());
    session.withdraw(A);
    expect(() => session.create(b)).toThrow(RangeError);
    expect([session.delete(a()), session.delete(a())]).toEqual([true, false]);
    expect(session.create(b)?.localId).toBe(1);
    expect(trace()).toEqual(["1.1 Registered A", "1.2 Withdrawn A", "1.3 Deleted A", "1.4 Registered B"]);
  });

  it("9: local IDs wrap, skip those in use, and run out without changing anything", () => {
    const { runtime, session, deltas } = watched({ localIds: { first: 5, last: 7 } });
    const claim = (guid: typeof A) => session.create({ guid, incarnation: 1 })?.localId;
    expect([A, B, PACK].map(claim)).toEqual([5, 6, 7]);
    session.delete(B);
    expect(claim(CHEST)).toBe(6);
    expect(() => session.create(a(2))).toThrow("Every local ID from 5 to 7 is in use");
    expect(runtime.entity(A)?.incarnation).toBe(1);
    expect(deltas).toHaveLength(5);
  });

  it("10: a move of an object never held is published, and a removal of one is not", () => {
    const { runtime, session, deltas } = watched();
    expect([session.removeItem(A), session.moveItem(A, { container: PACK, slot: 2 })]).toEqual([false, true]);
    expect(deltas).toMatchObject([
      { sequence: 1, edge: "Moved", guid: A, container: PACK, slot: 2, unknownObject: true },
    ]);
    expect(runtime.items()).toEqual([]);
  });
});

describe("order", () => {
  it("11: an incarnation that repeats refreshes, one that lags is refused, and one that wraps replaces", () => {
    const { session, deltas } = watched();
    for (const incarnation of [65534, 65534, 65533, 1, 65535, 32769]) session.create(a(incarnation));
    expect(deltas.map(({ sequence, edge, incarnation }) => `${sequence} ${edge} ${incarnation}`)).toEqual([
      ...["1 Registered 65534", "2 Updated 65534", "3 Deleted 65534", "4 Registered 1"],
    ]);
  });

  it("11: behind the gate, only an update with a newer stamp takes a number", () => {
    const { session, deltas } = watched();
    session.create(a());
    let stamps: Stamps = { instance: 1, state: 65534 };
    for (const stamp of [65535, 65535, 65534, 0, 65535, 1]) {
      const verdict = gateUpdate(stamps, "state", { instance: 1, stamp });
      stamps = verdict.stamps;
      if (verdict.accepted) session.setState(A, stamp & 0xff);
    }
    expect(deltas.slice(1)).toMatchObject([
      { sequence: 2, physicsState: 0xff },
      { sequence: 3, physicsState: 0 },
      { sequence: 4, physicsState: 1 },
    ]);
  });
});

describe("lifetime", () => {
  it("12: two runtimes with the same GUIDs and generations share nothing", () => {
    const [one, two] = [watched(), watched()];
    expect(one.session.create(a())).toEqual(two.session.create(a()));
    one.on("Withdrawn", () => two.session.update(A, "vector"));
    one.runtime.reset();
    expect(one.runtime.entity(A)).toBeUndefined();
    expect(two.session.update(A, "vector")).toBe(true);
    expect(two.trace()).toEqual(["1.1 Registered A", "1.2 Updated A", "1.3 Updated A"]);
  });

  it("13: unsubscribing twice leaves another subscription of the same callback alone", () => {
    const { runtime, session } = watched();
    const heard = vi.fn();
    const first = runtime.deltas$.subscribe(heard);
    runtime.deltas$.subscribe(heard);
    first.unsubscribe();
    first.unsubscribe();
    session.create(a());
    expect(heard).toHaveBeenCalledOnce();
  });

  it("13: disposal in mid-dispatch completes every stream, and drops what was waiting", () => {
    const receive = vi.fn(() => true);
    const { runtime, session, trace, on } = watched({ host: { receive } });
    const complete = vi.fn();
    const { deltas$, entity$, inventory$, state$ } = runtime;
    const subscriptions = [deltas$, entity$, inventory$].map((stream) => stream.subscribe({ complete }));
    subscriptions.push(state$.subscribe({ complete }));
    on("Registered", () => {
      session.create(b);
      runtime.dispose();
    });
    session.create(a());
    expect(trace()).toEqual([]);
    expect(receive).toHaveBeenCalledOnce();
    expect(complete).toHaveBeenCalledTimes(4);
    expect(subscriptions.every(({ closed }) => closed)).toBe(true);
    expect(runtime.session().update(A, "vector")).toBe(false);
    expect(deltas$.subscribe().closed).toBe(true);
  });

  it("a subscriber that throws undoes nothing and starves nobody", async () => {
    const reported = new Promise((resolve) => {
      config.onUnhandledError = resolve;
    });
    onTestFinished(() => {
      config.onUnhandledError = null;
    });
    const { runtime, session, trace, on } = watched();
    on("Registered", () => {
      throw new Error("a bad subscriber");
    });
    session.create(a());
    expect(trace()).toEqual(["1.1 Registered A"]);
    expect(runtime.entity(A)).toBeDefined();
    expect(await reported).toMatchObject({ message: "a bad subscriber" });
  });
});
