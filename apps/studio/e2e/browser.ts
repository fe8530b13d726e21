import { existsSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@dreamscope/fixtures/testing/programs";

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  ...[process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"], process.env.LOCALAPPDATA].flatMap(
    (root = "") => [
      join(root, "Google", "Chrome", "Application", "chrome.exe"),
      join(root, "Microsoft", "Edge", "Application", "msedge.exe"),
    ],
  ),
];

export const HOW_TO_GET_A_BROWSER =
  "No Chrome or Chromium was found. Install one (on Debian: apt-get install chromium), or set CHROME_PATH to its program.";

export const findBrowser = (): string | undefined =>
  process.env.CHROME_PATH ??
  ON_PATH.map(findProgram).find(Boolean) ??
  INSTALLED.find((path) => existsSync(path));

export function launchOptions() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(HOW_TO_GET_A_BROWSER);
  return {
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  };
}
