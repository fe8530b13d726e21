import { type Delta, type Place, toCellId, toGuid } from "@dreamscope/core";
import { createRuntime, type Runtime, type RuntimeOptions, type Session } from "../runtime";

export const A = toGuid(0xa);
export const B = toGuid(0xb);
export const PACK = toGuid(0xc);
export const CHEST = toGuid(0xd);

export const inCell = (index: number): Place => ({ cell: toCellId(0xa9b40000 + index), x: 1, y: 2, z: 3 });

export const describeDelta = ({ generation, sequence, edge, guid }: Delta): string =>
  `${generation}.${sequence} ${edge} ${guid.toString(16).toUpperCase()}`;

interface Watched {
  readonly runtime: Runtime;
  readonly session: Session;
  readonly deltas: Delta[];
  trace(): string[];
  /** Runs once, from inside a callback that comes before the one that keeps the trace. */
  on(edge: Delta["edge"], react: (delta: Delta) => void): void;
}

export function watched(options?: RuntimeOptions): Watched {
  const runtime = createRuntime(options);
  const reactions = new Map<string, (delta: Delta) => void>();
  const deltas: Delta[] = [];
  runtime.deltas$.subscribe((delta) => {
    const react = reactions.get(delta.edge);
    reactions.delete(delta.edge);
    react?.(delta);
  });
  runtime.deltas$.subscribe((delta) => deltas.push(delta));
  return {
    runtime,
    session: runtime.session(),
    deltas,
    trace: () => deltas.map(describeDelta),
    on: (edge, react) => reactions.set(edge, react),
  };
}
