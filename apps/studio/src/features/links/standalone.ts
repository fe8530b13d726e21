// The self-contained HTML file is the studio in one page, built apart, with a link and a recording set into it.

import { z } from "zod";
import type { OpenRequest } from "../../worker/protocol";

/** The build leaves this element empty in `standalone.html`. */
const EVIDENCE_ID = "carried-evidence";
const EVIDENCE_TAG = `<script type="application/json" id="${EVIDENCE_ID}">`;

/** The recording is base64, and is either all of the link's data or a range of it. */
const carriedSchema = z.object({ link: z.string(), recording: z.string(), whole: z.boolean() });

export const isStandalone = (): boolean => import.meta.env.MODE === "standalone";

/** What this page carries, if it is such a file. */
export function carriedEvidence(): { link: string; request(): OpenRequest } | undefined {
  const json = document.getElementById(EVIDENCE_ID)?.textContent;
  if (!json) return undefined;
  const { link, recording, whole } = carriedSchema.parse(JSON.parse(json));
  return {
    link,
    request: () => ({
      files: [{ name: "The recording in this file", file: new Blob([z.util.base64ToUint8Array(recording)]) }],
      carried: whole ? "whole" : "part",
    }),
  };
}

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function pageCarrying(link: string, recording: Blob, whole: boolean): Promise<Blob> {
  const empty = await (await fetch("standalone.html")).text();
  const at = empty.lastIndexOf(`${EVIDENCE_TAG}</script>`);
  if (at < 0) throw new Error("This copy of the studio lacks standalone.html, which its full build makes.");
  const json = JSON.stringify({ link, recording: await base64Of(recording), whole }).replaceAll(
    "<",
    "\\u003c",
  );
  const end = at + EVIDENCE_TAG.length;
  return new Blob([empty.slice(0, end), json, empty.slice(end)], { type: "text/html" });
}
