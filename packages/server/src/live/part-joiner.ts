// Each part of a feed is imported as a file of its own, and counts frames, time and sources from nothing.
import { type Emit, isGeometry, type Manifest, toFrame, type WorldEvent } from "@dreamscope/core";

/** Joins the parts into one timeline. */
export class PartJoiner {
  /** Events that have a frame, which geometry has not. */
  events = 0;
  restarts = 0;
  private readonly manifests: Manifest[] = [];
  private shift = { frame: 0, time: 0, source: 0 };
  private frame = 0;
  private time: number | undefined;
  private isBetweenParts = false;
  private sawHeader = false;

  constructor(private readonly emit: Emit) {}

  readonly add: Emit = (event) => {
    if (isGeometry(event)) return this.emit(this.shifted(event));
    if (this.isBetweenParts) this.startPart(event);
    const moved = this.shifted(event);
    this.frame = moved.frame;
    this.time = moved.time ?? this.time;
    this.events++;
    if (moved.type === "marker" && moved.kind === "restart") this.restarts++;
    this.emit(moved);
  };

  noteHeader(): void {
    this.sawHeader = true;
  }

  endPart(manifest: Manifest): void {
    this.manifests.push(manifest);
    this.shift = { ...this.shift, source: this.shift.source + manifest.sources.length };
    this.isBetweenParts = this.events > 0;
    this.sawHeader = false;
  }

  /** Undefined until a part has ended. */
  manifest(): Manifest | undefined {
    const { manifests } = this;
    const [first] = manifests;
    if (!first || manifests.length === 1) return first;
    const timed = manifests.filter(({ frames }) => frames > 1);
    const rates = new Set(timed.map(({ frameRate }) => frameRate));
    const frameRate = rates.size === 1 ? (timed[0]?.frameRate ?? null) : null;
    return {
      ...first,
      frameRate,
      frames: this.frame + 1,
      durationSeconds: this.time ?? (frameRate && this.frame / frameRate),
      sources: manifests.flatMap(({ sources }) => sources),
      assumptions: [...new Set(manifests.flatMap(({ assumptions }) => assumptions))],
      warnings: manifests.flatMap(({ warnings }) => warnings),
    };
  }

  private shifted(event: WorldEvent): WorldEvent {
    const { frame, time, source } = this.shift;
    if (frame === 0 && source === 0) return event;
    return {
      ...event,
      frame: toFrame(event.frame + frame),
      ...(event.time !== undefined && { time: event.time + time }),
      ...(event.source !== undefined && { source: event.source + source }),
    };
  }

  /** Frames that go on where they left off mean that the log was emptied under a client that still runs. */
  private startPart(first: WorldEvent): void {
    this.isBetweenParts = false;
    if (!this.sawHeader && first.frame > 0 && first.frame + this.shift.frame >= this.frame) return;
    const frame = toFrame(this.frame + 1);
    this.shift = { ...this.shift, frame: frame - first.frame, time: (this.time ?? 0) - (first.time ?? 0) };
    this.restarts++;
    this.emit({
      type: "marker",
      frame,
      provenance: "recorded",
      kind: "restart",
      label: "The log started again",
    });
  }
}
