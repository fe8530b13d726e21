import type { Manifest, WorldEvent } from "@dreamscope/core";
import { type ImportJob, importInputs } from "../import-inputs";
import type { Input } from "../importer";
import { bytesInput } from "../reading/bytes";

export interface Imported {
  readonly manifest: Manifest;
  readonly events: WorldEvent[];
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

async function importAll(inputs: readonly Input[], job: Partial<ImportJob> = {}): Promise<Imported> {
  const events: WorldEvent[] = [];
  const manifest = await importInputs(inputs, { options: {}, emit: (event) => events.push(event), ...job });
  return { manifest, events };
}

export function importFiles(
  files: Record<string, string | Uint8Array>,
  job?: Partial<ImportJob>,
): Promise<Imported> {
  const inputs = Object.entries(files).map(([name, data]) =>
    bytesInput(name, typeof data === "string" ? utf8(data) : data),
  );
  return importAll(inputs, job);
}

export const importText = (text: string | Uint8Array): Promise<Imported> =>
  importFiles({ "client.log": text });
