// Where the two clients differ. Everything else in the model holds for both.
import type { Client, Manifest } from "@dreamscope/core";

export interface ClientRules {
  /** Seconds after which an object that has left the player's surroundings is forgotten, with no delete. */
  readonly forgetsAfterSeconds: number;
  /** UpdateObject replaces the object, its body and every stamp, whatever its instance. */
  readonly updateObjectReplaces: boolean;
  /** Seconds for which the delete of an unknown object waits for a create of the same instance. */
  readonly holdsDeleteSeconds: number;
  /** A packet that the classifier cannot place, or rejects, still moves its body, by `UnroutedCatchUp`. */
  readonly catchesUpUnrouted: boolean;
  /** An ordinary position for the local player arms its leash. */
  readonly leashesLocalPlayer: boolean;
  /** `AirborneSnap` clears the queue itself. Otherwise the landing does, in a later tick. */
  readonly airborneSnapClearsQueue: boolean;
  /** A remote is leashed when its body is made, before any position. */
  readonly leashesNewBody: boolean;
  /** A near packet snaps a body that will not be ticked. */
  readonly snapsUntickedBody: boolean;
  /** A body outside the resident landblocks is dropped, and the object shows at the server's place. */
  readonly dropsNonResidentBody: boolean;
  /** A position that is not valid still uses up its stamps. */
  readonly invalidPositionUsesStamps: boolean;
}

// The first three were read from OpenAC. The server counts on them, so they are taken to hold for any client.
// biome-ignore format: a table
const RULES: { readonly [Rule in keyof ClientRules]: Readonly<Record<Client, ClientRules[Rule]>> } = {
  forgetsAfterSeconds:       { openac: 25,    acdream: 25    },
  updateObjectReplaces:      { openac: true,  acdream: true  },
  holdsDeleteSeconds:        { openac: 25,    acdream: 25    },
  catchesUpUnrouted:         { openac: false, acdream: true  },
  leashesLocalPlayer:        { openac: false, acdream: true  },
  airborneSnapClearsQueue:   { openac: false, acdream: true  },
  leashesNewBody:            { openac: true,  acdream: false },
  snapsUntickedBody:         { openac: false, acdream: true  },
  dropsNonResidentBody:      { openac: true,  acdream: false },
  invalidPositionUsesStamps: { openac: true,  acdream: false },
};

function columnOf(client: Client): ClientRules {
  const column = Object.entries(RULES).map(([rule, byClient]) => [rule, byClient[client]]);
  return Object.fromEntries(column);
}

export const CLIENT_RULES: Readonly<Record<Client, ClientRules>> = {
  openac: columnOf("openac"),
  acdream: columnOf("acdream"),
};

/** Whose rules a recording is held to: the client that was asked for, else the one whose log it holds. */
export function clientOf({ options, sources }: Pick<Manifest, "options" | "sources">): Client {
  return options.client ?? (sources.some(({ format }) => format.startsWith("openac")) ? "openac" : "acdream");
}
