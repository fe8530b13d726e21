import { memo, type ReactElement } from "react";
import { formatCount } from "../ui/format";
import { useStudio } from "./use-studio";

export const FrameLink = memo(function FrameLink({ frame }: { frame: number }): ReactElement {
  const studio = useStudio();
  return (
    <button type="button" className="link" onClick={() => studio.player.goTo(frame)}>
      frame {formatCount(frame)}
    </button>
  );
});
