import type { Client } from "@dreamscope/core";

export const CLIENT_NAMES: Readonly<Record<Client, string>> = { openac: "OpenAC", acdream: "acdream (C#)" };
