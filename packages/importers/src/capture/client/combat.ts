// The server tells of blows by the opponent's name, which many may bear. The one meant is the newest of that
// name that the player has attacked or been attacked by, or else the only one in the world.
import { distanceBetween, type Guid } from "@dreamscope/core";
import type { Meaning } from "../wire/message";
import type { KnownObjects } from "./known-objects";
import type { Output } from "./output";
import type { Requests } from "./requests";

const REMEMBERED_OPPONENTS = 32;
/** A death is told by up to three messages, within this. */
const SAME_DEATH_SECONDS = 10;
/** A spell's missile appears at its caster's hand, or in a ring or a wall just before it. */
const LAUNCH_METRES = 5;

export interface Combat {
  receive(meaning: Meaning<"attack" | "attacker" | "blow" | "kill" | "death" | "health">): void;
  /** The player cast a spell at it, which may be a blow or a blessing. */
  aimedAt(guid: Guid): void;
  died(guid: Guid, by?: Guid): void;
  launched(missile: Meaning<"create">): void;
}

export function createCombat(out: Output, objects: KnownObjects, requests: Requests): Combat {
  /** Newest first. */
  let targets: Guid[] = [];
  let attackers: Guid[] = [];
  let deaths: { readonly guid: Guid; readonly time: number }[] = [];

  const withNewest = (guids: Guid[], guid: Guid): Guid[] =>
    [guid, ...guids.filter((other) => other !== guid)].slice(0, REMEMBERED_OPPONENTS);

  function opponent(engaged: Guid[], isMeant: (name: string) => boolean): Guid | undefined {
    const bearsName = (guid: Guid): boolean => {
      const name = objects.get(guid)?.name;
      return !!name && guid !== out.player && isMeant(name);
    };
    const known = engaged.find(bearsName);
    if (known) return known;
    const [newest] = engaged;
    if (newest && objects.get(newest)?.name === undefined) return newest;
    const namesakes = [...objects.all()].filter(({ guid, pose }) => pose && bearsName(guid));
    return namesakes.length === 1 ? namesakes[0]?.guid : undefined;
  }

  function died(guid: Guid, by?: Guid): void {
    const { time } = out.now;
    deaths = deaths.filter((death) => time - death.time <= SAME_DEATH_SECONDS);
    const isTold = deaths.some((death) => death.guid === guid);
    if (!isTold) deaths.push({ guid, time });
    if (!isTold || by) out.recorded({ type: "combat", guid, kind: "death", by });
  }

  return {
    receive(meaning) {
      switch (meaning.kind) {
        case "attack":
          targets = withNewest(targets, meaning.guid);
          out.recorded({ type: "combat", guid: meaning.guid, kind: "attack" });
          break;
        case "attacker":
          attackers = withNewest(attackers, meaning.attacker);
          out.recorded({ type: "combat", guid: meaning.attacker, kind: "attacked" });
          break;
        case "blow": {
          const { outcome, blow } = meaning;
          const isOwn = outcome === "hit" || outcome === "miss";
          const engaged = isOwn ? [...targets, ...attackers] : [...attackers, ...targets];
          const guid = opponent(engaged, (name) => name === meaning.opponent);
          // An opponent that was never created has no name to differ, and has had its `reference`.
          const isUncreated = guid && objects.absenceOf(guid, true)?.absence === "never-created";
          if (!isOwn && !isUncreated && objects.lacksName(meaning.opponent))
            out.recorded({ type: "combat", kind: outcome, ...blow, unheldName: meaning.opponent });
          else out.recorded({ type: "combat", guid, kind: outcome, ...blow });
          break;
        }
        case "kill": {
          const engaged = [...targets, ...attackers];
          out.recorded({
            type: "combat",
            guid: opponent(engaged, (name) => meaning.sentence.includes(name)),
            kind: "kill",
          });
          break;
        }
        case "death": {
          const guid = meaning.guid ?? out.player;
          if (guid) died(guid, meaning.by);
          break;
        }
        case "health": {
          const { guid = out.player, share, points } = meaning;
          if (guid) out.recorded({ type: "health", guid, share, points });
          break;
        }
      }
    },
    aimedAt(guid) {
      if (guid !== out.player) targets = withNewest(targets, guid);
    },
    died,
    launched({ guid, physics, weenie }) {
      const { player } = out;
      const [cast, from] = [requests.cast(), player && objects.get(player)?.pose?.place];
      const isOwn =
        cast && from && physics.pose && distanceBetween(from, physics.pose.place) <= LAUNCH_METRES;
      // Nothing on the wire ties a missile to a cast.
      if (isOwn) out.modelled({ type: "combat", guid, kind: "missile", by: player, spell: cast.spell });
      else out.recorded({ type: "combat", guid, kind: "missile", spell: weenie.spell });
    },
  };
}
