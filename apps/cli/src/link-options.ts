import { type DataOrigin, LOCAL_STUDIO_URL } from "@dreamscope/workbench";
import { Option } from "commander";
import { isUrl } from "./inputs";
import { expected } from "./values";

export const asUrl = (text: string): string =>
  isUrl(text) && URL.canParse(text) ? text : expected("an http or https URL");

export const baseUrlOption = (): Option =>
  new Option("--base-url <url>", "the studio that links point to")
    .env("DREAMSCOPE_BASE_URL")
    .argParser((text) => new URL(asUrl(text)).href)
    .default(LOCAL_STUDIO_URL);

/** Data that was read from a URL can be read from there again. */
export const originOf = ([only, ...more]: readonly string[]): DataOrigin =>
  only !== undefined && more.length === 0 && isUrl(only) ? { url: only } : {};
