import {
  type EntityState,
  type Frame,
  formatId,
  type Guid,
  InputError,
  type PlaceState,
  type State,
  worldState,
} from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { Option } from "commander";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { type Cell, print, printJson, printTable, printWarning } from "../output";
import { readingCommand } from "../reading-command";
import { asCount, asGuid, asNonNegative, eventIn, frameIn } from "../values";

interface Flags extends ImportFlags {
  readonly frame?: number;
  readonly event?: number;
  readonly time?: number;
  readonly entity?: Guid;
  readonly json?: boolean;
}

async function chooseFrame(recording: Recording, { frame, time }: Flags): Promise<Frame> {
  if (time === undefined) return frameIn(recording, frame ?? Math.max(recording.frames - 1, 0));
  const { title: file, durationSeconds, frameRate } = recording.manifest;
  const found = await recording.frameAt(time);
  if (found === null) throw new InputError("it has no clock, so use --frame", { file });
  const end = frameRate ? recording.frames / frameRate : durationSeconds;
  if (end !== null && time > end)
    throw new InputError(`it ends at ${end.toFixed(3)} s, before ${time} s`, { file });
  return found;
}

async function narrow(state: State, guid: Guid, recording: Recording): Promise<State> {
  const id = formatId(guid);
  const entities = state.entities.filter((entity) => entity.guid === id);
  const items = state.items.filter((item) => [item.guid, item.container, item.wielder].includes(id));
  if (entities.length + items.length === 0) {
    const seen = (await recording.directory()).entities.some((entity) => entity.guid === guid);
    if (!seen) throw new InputError(`it has no entity ${id}`, { file: recording.manifest.title });
    printWarning(`${id} is not in the world at frame ${state.frame}`);
  }
  return { ...state, entities, items };
}

const placeText = (place: PlaceState | null): string | null =>
  place && `${place.cell} (${[place.x, place.y, place.z].map((value) => value.toFixed(3)).join(", ")})`;

function entityRow({ guid, name, body, serverPosition, arm, queue, leash, provenance }: EntityState): Cell[] {
  const leashText = leash && (leash.armed ? `armed ${leash.offset?.toFixed(2) ?? "?"} m` : "disarmed");
  const origin = body ? `${provenance.body} body` : serverPosition && `${provenance.serverPosition} packet`;
  return [guid, name, placeText(body ?? serverPosition), origin, arm, queue?.depth, leashText];
}

function printState({ frame, timeSeconds, player, entities, items }: State): void {
  const time = timeSeconds === null ? "" : `, ${timeSeconds.toFixed(3)} s`;
  print(`Frame ${frame}${time}; player ${player ?? "unknown"}\n`);
  printTable([["Entity", "Name", "Position", "From", "Arm", "Queue", "Leash"], ...entities.map(entityRow)]);
  const held = items.filter((item) => item.container ?? item.wielder);
  if (held.length === 0) return;
  print("");
  printTable([
    ["Held item", "Name", "Container", "Wielder", "Stack"],
    ...held.map((item) => [item.guid, item.name, item.container, item.wielder, item.stackSize]),
  ]);
}

export const stateCommand = readingCommand(
  "state",
  "Print the entities and items as a frame leaves them; by default, the final one.",
  "dreamscope state session.mcap --frame 412 --entity 0x5000000A --json",
)
  .addOption(new Option("--frame <n>", "the frame, from 0").argParser(asCount).conflicts("time"))
  .option("--time <seconds>", "the frame that holds this moment", asNonNegative)
  .option("--event <n>", "how many of the frame's events are applied (default: all)", asCount)
  .option("--entity <guid>", "only this entity, and the items that it holds", asGuid)
  .option("--json", "print JSON")
  .action(async (inputs: string[], flags: Flags) => {
    const { recording } = await openArguments(inputs, importOptionsFrom(flags));
    const frame = await chooseFrame(recording, flags);
    const event = await eventIn(recording, frame, flags.event);
    const whole = worldState(await recording.worldAt(frame, event), frame, await recording.timeAt(frame));
    if (recording.gaps.some(({ from, to }) => from <= frame && frame <= to)) {
      throw new InputError("this stretch is damaged, so its state is unknown", {
        file: recording.manifest.title,
        place: `frame ${frame}`,
      });
    }
    const state = flags.entity === undefined ? whole : await narrow(whole, flags.entity, recording);
    if (flags.json) printJson(state);
    else printState(state);
  });
