import open from "open";
import { printNotice } from "./output";

/** A machine with no browser, such as one reached over SSH, is no reason to stop serving. */
export async function showInBrowser(url: string): Promise<void> {
  const explain = (): void => printNotice("No browser could be started. Open the address yourself.");
  try {
    const launcher = await open(url);
    if (launcher.exitCode) explain();
    launcher.once("error", explain).once("exit", (status) => status && explain());
  } catch {
    explain();
  }
}
