import type { Contributions } from "./contributions";
import { Lifetime } from "./lifetime";
import type { Studio } from "./studio";

/** Called once for each studio. It starts what must run from the beginning, and says what it adds. */
export type Feature = (studio: Studio) => Contributions;

/**
 * The base of a feature's state. Get the instance from `studio.state(Class)` if it lasts as long as the studio,
 * or from `studio.recordingState(Class)` if it is disposed with the open recording.
 */
export abstract class FeatureState extends Lifetime {
  constructor(protected readonly studio: Studio) {
    super();
  }
}
