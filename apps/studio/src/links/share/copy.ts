import { type Link, lengthWarning, linkMarkdown } from "@dreamscope/evidence";
import { notify } from "../../engine/notices";
import { plural } from "../../ui/format";
import { addressOf } from "./draft";

/** A page served over plain HTTP, as a team's library may be, has only the old way to copy. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export async function copyLink(link: Link, as: "link" | "Markdown"): Promise<void> {
  const url = addressOf(link);
  const text = as === "link" ? url : linkMarkdown(link, url);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text))
      throw new Error("The browser did not allow copying. Select the link in the dialog and copy it.");
  }
  const warning = lengthWarning(text.length);
  notify(`Copied the ${as}: ${plural(text.length, "character")}. ${warning ?? ""}`.trim());
}
