// A feature adds to the studio by contributing entries to named points. Whoever reads a point declares it, by
// augmenting `ContributionPoints` beside its own code. So a contributor needs no import of the reader, and a
// feature can open a new point without touching this file.

/** Declared once: the keyboard, the palette and the help all read it. */
export interface Command {
  readonly label: string;
  /** A `KeyboardEvent.key`, so it follows the character and not the key's place, after any "Mod+" or "Shift+". */
  readonly key?: string;
  /** Most commands need a recording on screen. */
  readonly anywhere?: boolean;
  readonly run: () => unknown;
}

/**
 * The type of one entry of each point.
 * @public It is exported to be augmented.
 */
export interface ContributionPoints {
  /** Groups with the same heading are listed as one. */
  commands: { readonly heading: string; readonly commands: readonly Command[] };
  /** Run once when the page has loaded, each after the one before has finished. */
  startup: { readonly run: () => unknown };
}

type Point = keyof ContributionPoints;

/** The entries of a point are sorted by `order`, 0 by default, and then by the order of the features. */
type Entry<Name extends Point> = ContributionPoints[Name] & { readonly order?: number };

export type Contributions = { readonly [Name in Point]?: readonly Entry<Name>[] };

export class ContributionRegistry {
  private readonly entries = new Map<string, readonly { readonly order?: number }[]>();

  add(contributions: Contributions): void {
    for (const [point, added] of Object.entries(contributions)) {
      const all = [...(this.entries.get(point) ?? []), ...added];
      this.entries.set(
        point,
        all.sort((a, b) => (a.order ?? 0) - (b.order ?? 0)),
      );
    }
  }

  all<Name extends Point>(point: Name): readonly Entry<Name>[] {
    return (this.entries.get(point) ?? []) as readonly Entry<Name>[];
  }
}
