import {
  type Draft,
  enforceLimit,
  type Guid,
  isNewerStamp,
  type Place,
  type Rotation,
} from "@dreamscope/core";
import type { ClientRules, Stamps } from "@dreamscope/motion";
import type { Moment, Output } from "./output";

/** Updates that were on their way when an object was deleted arrive within this. */
const STRAGGLER_SECONDS = 5;
/** Ended objects are remembered in two turns of this many, which keeps memory flat. */
const REMEMBERED_ENDINGS = 10_000;

export interface Known {
  readonly guid: Guid;
  stamps: Stamps;
  /**
   * An object that only updates tell of is `assumed` to be held if its create may predate the capture, and is
   * `absent` if it cannot.
   */
  presence: "created" | "assumed" | "absent";
  name: string | undefined;
  /** Where the server last put it, while it is in the world. */
  pose: { readonly place: Place; readonly rotation: Rotation } | undefined;
  /** The packet that brought its position stamp. */
  placedBy: { readonly moment: Moment; readonly cause: "create" | "update" } | undefined;
  /** A command that came while it had no body. */
  motion: Draft<"motion"> | undefined;
}

interface Ending {
  readonly how: "deleted" | "forgotten";
  readonly instance: number;
  readonly name: string | undefined;
  readonly moment: Moment;
  /** A delete that found no object, and waits for its create. */
  readonly isHeld: boolean;
}

export type Absence = Pick<Draft<"reference">, "absence" | "since">;

/** The objects that the client knows, with the stamps that gate their messages, and those that it once knew. */
export class KnownObjects {
  /** What the capture has seen the creates of: all since a login, or all that the player can now see. */
  seen: "nothing" | "surroundings" | "everything" = "nothing";
  /** By signed GUID, which a map finds several times faster. */
  private readonly living = new Map<number, Known>();
  private endings = new Map<Guid, Ending>();
  private earlierEndings = new Map<Guid, Ending>();

  constructor(
    private readonly out: Output,
    private readonly rules: ClientRules,
  ) {}

  get(guid: Guid): Known | undefined {
    return this.living.get(guid | 0);
  }

  all(): Iterable<Known> {
    return this.living.values();
  }

  /** As `get`, but an object that is new gets a placeholder, unless it has only just been deleted. */
  meet(guid: Guid, instance: number): Known | undefined {
    const known = this.get(guid);
    if (known || !guid || this.isStraggler(guid, instance)) return known;
    const presence = this.absenceOf(guid, true) ? "absent" : "assumed";
    this.out.runtime.session().create({ guid, incarnation: instance });
    this.out.recorded({ type: "identity", guid, incarnation: instance, placeholder: "never-created" });
    return this.add(guid, { instance }, presence);
  }

  add(guid: Guid, stamps: Stamps, presence: Known["presence"]): Known {
    const known = {
      guid,
      stamps,
      presence,
      name: undefined,
      pose: undefined,
      placedBy: undefined,
      motion: undefined,
    };
    const { file, record } = this.out.now;
    this.living.set(guid | 0, known);
    enforceLimit("entities", this.living.size, { file: file.file, place: `packet ${record}` });
    return known;
  }

  /** Its create was taken, so whatever ended under its GUID no longer matters. */
  markCreated(known: Known): void {
    known.presence = "created";
    this.endings.delete(known.guid);
    this.earlierEndings.delete(known.guid);
  }

  end(guid: Guid, how: Ending["how"], instance: number, isHeld = false): void {
    const known = this.get(guid);
    this.living.delete(guid | 0);
    if (known?.presence === "absent" && how === "forgotten") return;
    if (this.endings.size >= REMEMBERED_ENDINGS)
      [this.earlierEndings, this.endings] = [this.endings, new Map()];
    this.endings.set(guid, { how, instance, name: known?.name, moment: this.out.now, isHeld });
  }

  hasHeldDelete(guid: Guid, instance: number): boolean {
    const ending = this.endingOf(guid);
    return (
      !!ending?.isHeld && ending.instance === instance && this.age(ending) <= this.rules.holdsDeleteSeconds
    );
  }

  /** Why the client does not hold the object. Undefined if it does, or if the capture cannot tell. */
  absenceOf(guid: Guid, isInWorld: boolean): Absence | undefined {
    const known = this.get(guid);
    if (!guid || guid === this.out.player || (known && known.presence !== "absent")) return undefined;
    const ending = this.endingOf(guid);
    if (ending) return { absence: ending.how, since: ending.moment.frame };
    // What the player has carried since before the capture may be dropped anywhere.
    const isNewHere = this.seen === "surroundings" && isInWorld && !this.out.runtime.item(guid);
    return known || isNewHere || this.seen === "everything" ? { absence: "never-created" } : undefined;
  }

  /** Whether the client is known to hold nothing of this name, and not to have only just lost it. */
  lacksName(name: string): boolean {
    if (this.seen === "nothing") return false;
    for (const known of this.all()) if (known.name === name || known.presence === "assumed") return false;
    return ![...this.endings.values()].some(
      (ending) => ending.name === name && this.age(ending) <= STRAGGLER_SECONDS,
    );
  }

  private endingOf(guid: Guid): Ending | undefined {
    return this.endings.get(guid) ?? this.earlierEndings.get(guid);
  }

  private age({ moment }: Ending): number {
    return this.out.now.time - moment.time;
  }

  private isStraggler(guid: Guid, instance: number): boolean {
    const ending = this.endingOf(guid);
    return (
      ending?.how === "deleted" &&
      this.age(ending) <= STRAGGLER_SECONDS &&
      !isNewerStamp(instance, ending.instance)
    );
  }
}
