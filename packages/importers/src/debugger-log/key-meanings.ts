// Nobody has published the breakpoint scripts, so the key names below are guesses, and the user's own
// mapping goes before them.
import { InputError } from "@dreamscope/core";

export const KEY_MEANINGS = {
  centre: "Sphere centre, cell-local, as (x,y,z)",
  "centre.x": "Sphere centre x, cell-local",
  "centre.y": "Sphere centre y, cell-local",
  "centre.z": "Sphere centre z, cell-local",
  radius: "Sphere radius",
  normal: "Plane normal, as (x,y,z)",
  "normal.x": "Plane normal x",
  "normal.y": "Plane normal y",
  "normal.z": "Plane normal z",
  d: "Plane offset d",
  position: "Mover's feet, landblock-local, as (x,y,z)",
  "position.x": "Mover's feet x, landblock-local",
  "position.y": "Mover's feet y, landblock-local",
  "position.z": "Mover's feet z, landblock-local",
  cell: "Cell id",
  float: "Another float, to plot",
  text: "Leave as written",
} as const;

export type KeyMeaning = keyof typeof KEY_MEANINGS;

const GUESSES = new Map<string, KeyMeaning>([
  ["center", "centre"],
  ["cx", "centre.x"],
  ["cy", "centre.y"],
  ["cz", "centre.z"],
  ["r", "radius"],
  ["n", "normal"],
  ["nx", "normal.x"],
  ["ny", "normal.y"],
  ["nz", "normal.z"],
  ["px", "position.x"],
  ["py", "position.y"],
  ["pz", "position.z"],
]);

const isKeyMeaning = (name: string): name is KeyMeaning => Object.hasOwn(KEY_MEANINGS, name);

/** A key with the name of a meaning has that meaning, and so does a short form such as `cz`. */
const meaningNamed = (name: string): KeyMeaning | undefined => {
  const plain = name.toLowerCase().replace(/^center\./, "centre.");
  return isKeyMeaning(plain) ? plain : GUESSES.get(plain);
};

export type MeaningOf = (tag: string, key: string) => KeyMeaning | undefined;

/** `mapping` is by `key`, or by `TAG.key` for one breakpoint. Throws an `InputError` for an unknown meaning. */
export function keyMeanings(mapping: Readonly<Record<string, string>> = {}): MeaningOf {
  const chosen = new Map<string, KeyMeaning>();
  for (const [key, name] of Object.entries(mapping)) {
    const meaning = meaningNamed(name);
    if (!meaning)
      throw new InputError(
        `key ${key} cannot mean "${name}"; the meanings are ${Object.keys(KEY_MEANINGS).join(", ")}`,
      );
    chosen.set(key, meaning);
  }
  return (tag, key) => chosen.get(`${tag}.${key}`) ?? chosen.get(key) ?? meaningNamed(key);
}
