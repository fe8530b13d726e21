import { type Frame, toFrame, type World } from "@dreamscope/core";
import { median } from "../statistics";
import { timed } from "./timing";
import { digestOf, type TrueState } from "./true-states";

export interface Seekable {
  open(): Promise<{ worldAt(frame: Frame): Promise<World> }>;
  readonly states: readonly TrueState[];
}

/** Each seek has a reader of its own, so that no cache answers it. */
async function timeSeek({ open, states }: Seekable, turn: number): Promise<number> {
  const state = states[turn % states.length];
  if (!state) throw new Error("There is no frame to seek to.");
  const reader = await open();
  const { result, time } = await timed(() => reader.worldAt(toFrame(state.frame)));
  if (digestOf(result) !== state.digest) throw new Error(`The state at frame ${state.frame} is wrong.`);
  return time;
}

/** Untimed, for the compiler. */
const WARMING_SEEKS = 15;

/** The median seek. Sides do not take turns, as one would pay to collect the other's garbage. */
export async function medianSeek(side: Seekable): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < WARMING_SEEKS + side.states.length; turn++)
    times.push(await timeSeek(side, turn));
  return median(times.slice(WARMING_SEEKS));
}
