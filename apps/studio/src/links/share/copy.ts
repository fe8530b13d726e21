import { type Link, lengthWarning, linkMarkdown } from "@dreamscope/evidence";
import { notify } from "../../engine/notices";
import { copyText } from "../../ui/clipboard";
import { plural } from "../../ui/format";
import { addressOf } from "./draft";

export async function copyLink(link: Link, as: "link" | "Markdown"): Promise<void> {
  const url = addressOf(link);
  const text = as === "link" ? url : linkMarkdown(link, url);
  await copyText(text, "Select the link in the dialog and copy it.");
  const warning = lengthWarning(text.length);
  notify(`Copied the ${as}: ${plural(text.length, "character")}. ${warning ?? ""}`.trim());
}
