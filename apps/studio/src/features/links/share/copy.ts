import { type Link, lengthWarning, linkMarkdown } from "@dreamscope/evidence";
import type { Studio } from "../../../model/studio";
import { copyText } from "../../../ui/clipboard";
import { plural } from "../../../ui/format";
import { ShareSettings } from "./draft";

export async function copyLink(studio: Studio, link: Link, as: "link" | "Markdown"): Promise<void> {
  const url = studio.state(ShareSettings).addressOf(link);
  const text = as === "link" ? url : linkMarkdown(link, url);
  await copyText(text, "Select the link in the dialog and copy it.");
  const warning = lengthWarning(text.length);
  studio.notices.notify(`Copied the ${as}: ${plural(text.length, "character")}. ${warning ?? ""}`.trim());
}
