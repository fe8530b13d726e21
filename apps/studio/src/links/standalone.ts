// The self-contained HTML file is the studio in one page, built apart, with a link and a recording set into it.
import { z } from "zod";
import type { OpenRequest } from "../worker/protocol";
import { partRequests } from "./open-link";

/** The build leaves an empty element of this id in `standalone.html`. */
export const EVIDENCE_ID = "carried-evidence";

const carriedSchema = z.object({ link: z.string(), recording: z.string(), whole: z.boolean() });

/** The recording is base64, and is either all of the link's data or a range of it. */
export type Carried = z.output<typeof carriedSchema>;

export const isStandalone = (): boolean => document.getElementById(EVIDENCE_ID) !== null;

/** What this page carries, if it is such a file. */
export function carriedEvidence(): { link: string; request(): OpenRequest } | undefined {
  const json = document.getElementById(EVIDENCE_ID)?.textContent;
  if (!json) return undefined;
  const { link, recording, whole } = carriedSchema.parse(JSON.parse(json));
  return {
    link,
    request() {
      const file = new Blob([z.util.base64ToUint8Array(recording)]);
      const request = { files: [{ name: "The recording in this file", file }] };
      if (!whole) partRequests.add(request);
      return request;
    },
  };
}
