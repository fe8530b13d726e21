const TALLIES = [
  "server packets",
  "client packets",
  "retransmitted packets",
  "bad packets",
  "other traffic",
  "packets of other clients",
  "datagrams seen twice",
  "fragments",
  "duplicate fragments",
  "server messages",
  "client messages",
  "messages of several fragments",
  "game events",
  "game actions",
  "decoded messages",
  "bad messages",
  "incomplete messages",
] as const;

export type Tallies = Record<(typeof TALLIES)[number], number>;

export const createTallies = (): Tallies => Object.fromEntries(TALLIES.map((tally) => [tally, 0])) as Tallies;
