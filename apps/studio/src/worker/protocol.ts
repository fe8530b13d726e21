import type { GeometryEvent, ImportOptions } from "@dreamscope/core";
import type { DataRef, ScenarioRef } from "@dreamscope/evidence";
import type { Directory, Recording } from "@dreamscope/recording";

/** `name` is the path within a dropped folder, which a `File` does not keep. */
export interface NamedFile {
  readonly name: string;
  readonly file: Blob;
}

export type Origin =
  | { readonly kind: "url"; readonly url: string }
  | { readonly kind: "scenario"; readonly scenario: ScenarioRef }
  /** A recording in the browser's private file storage. */
  | { readonly kind: "stored"; readonly key: string; readonly name: string }
  /** The slice in a link. */
  | { readonly kind: "slice"; readonly data: DataRef }
  /** A run that is open in the worker, to add geometry to. */
  | { readonly kind: "run"; readonly handle: number };

/** What to open: a recording from somewhere, files, or a recording with dumps to add. */
export interface OpenRequest {
  readonly origin?: Origin;
  readonly files?: readonly NamedFile[];
  readonly options?: ImportOptions;
  /** What a link says that this is. The run then knows whether it matches. */
  readonly expected?: DataRef;
  /** For the recording inside an offline page: all of its link's data, or a range. */
  readonly carried?: "whole" | "part";
}

type Facts = "id" | "manifest" | "frames" | "eventCount" | "finished" | "warnings" | "gaps";

/** What the page knows of a recording that is open in the worker. */
export interface RunInfo extends Readonly<Pick<Recording, Facts>> {
  readonly handle: number;
  /** Rises whenever the recording has grown. */
  readonly revision: number;
  readonly bytes: number;
  readonly directory: Directory;
  readonly geometry: readonly GeometryEvent[];
}

export type OpenProgress =
  | { readonly kind: "share"; readonly share: number | null }
  /** What is imported so far can be scrubbed. */
  | { readonly kind: "partial"; readonly info: RunInfo };

/**
 * What the page can ask of a run, by name. Each service is a function of the run and of plain data. A module of
 * services adds its own by augmenting this interface.
 */
// biome-ignore lint/suspicious/noEmptyInterface: other modules augment it
export interface Services {}

export type ServiceName = keyof Services;

export interface WorkerApi {
  open(handle: number, request: OpenRequest, report: (progress: OpenProgress) => void): Promise<RunInfo>;
  close(handle: number): void;
  /** The handle is null for a service that needs no run. */
  ask(handle: number | null, name: ServiceName, ...args: unknown[]): Promise<unknown>;
  sweep(keep: readonly string[], drop: readonly string[]): Promise<void>;
}
