import type { FrameRange } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";

export interface DestinationProps {
  /** The link as the user has set it up, naming the whole recording and holding no slice. */
  readonly link: Link;
  /** The frames that the user chose. */
  readonly range: FrameRange;
  /** Whether the user typed them. If not, a destination may offer the whole recording first. */
  readonly rangeTyped: boolean;
  /** Set while `link` lags behind the user's choices, or the range cannot be used. */
  readonly disabled: boolean;
  /** What is to be replaced or left out. `link` has been treated so already. */
  readonly settings: RangeSettings;
  /** Makes this the link that the dialog shows and copies. */
  readonly onShared: (link: Link) => void;
}
