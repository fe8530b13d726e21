import { z } from "zod";
import { FeatureState } from "../../../model/feature";

/** Which lanes are listed. */
export class LaneFilter extends FeatureState {
  /** Leaves out the lanes of entities that are not in the world anywhere in the range. */
  readonly presentOnly$ = this.studio.preferences.remembered("present-lanes", z.boolean(), false);
}
