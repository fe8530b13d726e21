import type { Feature } from "../../model/feature";
import { isCapture } from "../opening";
import type { Mark } from "../timeline";
import { storyMarks } from "./marks";
import { PaletteStory } from "./PaletteStory";
import { StoryPanel } from "./StoryPanel";

/** What happened in a session: logins, teleports, fights, deaths, loot and disconnects. */
export const storyFeature: Feature = (studio) => ({
  panels: [
    {
      id: "story",
      title: "Story",
      area: "left",
      // The first tab, so a capture opens on it.
      order: 5,
      Content: StoryPanel,
      appliesTo: ({ manifest }) => manifest.sources.some(isCapture),
    },
  ],
  timelineMarks: [
    { label: "Story", order: -10, marks$: studio.latestOf<readonly Mark[]>(storyMarks(studio), []) },
  ],
  paletteSources: [{ id: "Story", Component: PaletteStory, order: 15 }],
});
