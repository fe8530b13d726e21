import { map, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import type { Mark } from "../timeline";
import { KINDS } from "./kinds";
import { Story, shortStory, subjectOf } from "./story";

export const storyMarks = (studio: Studio): Observable<Mark[]> =>
  studio.state(Story).state$.pipe(
    map(({ entries = [] }) =>
      shortStory(entries).map((entry) => ({
        frame: entry.frame,
        to: entry.until > entry.frame ? entry.until : undefined,
        tone: KINDS[entry.kind].tone,
        text: entry.text,
        ...subjectOf(studio, entry),
      })),
    ),
  );
