import { type Link, lengthWarning, linkMarkdown } from "@dreamscope/evidence";
import type { Studio } from "../../../model/studio";
import { copyText } from "../../../ui/clipboard";
import { plural } from "../../../ui/format";
import { ShareSettings } from "./draft";

const ADVICE = "Select the link in the dialog and copy it.";

/** Safari allows copying only within the click, so the clipboard is given a promise of the text at once. */
async function copyWhenMade(text: Promise<string>): Promise<void> {
  const blob = text.then((made) => new Blob([made], { type: "text/plain" }));
  // A failure to make the text is thrown below.
  blob.catch(() => undefined);
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    await copyText(await text, ADVICE);
  }
}

/** Call it within the click or the key press, with a promise if the link is not made yet. */
export async function copyLink(
  studio: Studio,
  link: Link | Promise<Link>,
  as: "link" | "Markdown",
): Promise<void> {
  function textOf(made: Link): string {
    const url = studio.state(ShareSettings).addressOf(made);
    return as === "link" ? url : linkMarkdown(made, url);
  }
  const text = link instanceof Promise ? link.then(textOf) : textOf(link);
  await (typeof text === "string" ? copyText(text, ADVICE) : copyWhenMade(text));
  const { length } = await text;
  studio.notices.notify(
    `Copied the ${as}: ${plural(length, "character")}. ${lengthWarning(length) ?? ""}`.trim(),
  );
}
