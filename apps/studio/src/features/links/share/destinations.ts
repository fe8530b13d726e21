import type { FrameRange } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";

export interface DestinationProps {
  /** The link as the user has set it up, naming the whole recording and holding no slice. */
  readonly link: Link;
  /** The frames that the user chose. */
  readonly range: FrameRange;
  /** Whether names are to be replaced, and whether the user has seen and allowed the unknown log lines. */
  readonly settings: RangeSettings;
  /** Makes this the link that the dialog shows and copies. */
  readonly onShared: (link: Link) => void;
}
