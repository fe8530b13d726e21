import { memo, type ReactElement } from "react";
import { goTo } from "../engine/transport";
import { formatCount } from "./format";

export const FrameLink = memo(function FrameLink({ frame }: { frame: number }): ReactElement {
  return (
    <button type="button" className="link" onClick={() => goTo(frame)}>
      frame {formatCount(frame)}
    </button>
  );
});
