import { shortestFloat32 } from "@dreamscope/core";
import { DEFAULT_SETTINGS } from "@dreamscope/motion";
import type { Layer, LayerContext } from "../../scene/layers/layer";

/** The threshold that the recording's own routes were judged by, or that it was imported with. */
function thresholdOn({ selected, entities, recording }: LayerContext): number | undefined {
  const routed =
    selected?.entity.route?.farDistance === undefined
      ? entities.find(({ entity }) => entity.route?.farDistance !== undefined)
      : selected;
  return routed?.entity.route?.farDistance ?? recording.manifest.options.model?.farDistance;
}

export const range: Layer = {
  id: "range",
  label: "Far ring",
  applies: ({ directory }) => Boolean(directory.types.player) && directory.entities.length > 1,
  paint(pen, context) {
    if (!context.player) return;
    const threshold = thresholdOn(context);
    const radius = threshold ?? DEFAULT_SETTINGS.farDistance;
    const caption = `${shortestFloat32(radius)} m from the player${threshold === undefined ? " (the client's default)" : ""}`;
    pen.ring(context.player.place, radius, { colour: "arm-far", opacity: 0.75, dashed: true }, caption);
  },
  legend: [{ label: "From here out, a packet takes the far snap", colour: "arm-far", shape: "dashed" }],
};
