export type Unit = "ms" | "bytes" | "count";

/** A bound on ours ÷ baseline, on baseline ÷ ours, or on ours alone in the row's unit. */
export type Target =
  { readonly timesAtMost: number } | { readonly timesFaster: number } | { readonly atMost: number };

export interface Row {
  readonly measure: string;
  readonly unit: Unit;
  readonly ours: number;
  /** Measured in the same run, in the same unit. */
  readonly baseline?: { readonly name: string; readonly value: number };
  /** A row without one only reports. */
  readonly target?: Target;
}

export interface Settings {
  /** Small inputs, to see that the benchmarks run. Such figures are never published. */
  readonly quick: boolean;
  /** Events in the smaller and the larger crowd: 1 M and 10 M, or a tenth of each when quick. */
  readonly small: number;
  readonly large: number;
  /** Tells of progress, or of why a row is left out. */
  note(text: string): void;
}

export interface Section {
  /** What selects it on the command line, and marks its table in the docs. */
  readonly name: string;
  readonly title: string;
  /** Throws when a result is wrong. A missed target is a row like any other. */
  run(settings: Settings): AsyncIterable<Row>;
}
