// Why a value that an older importer gave is another today. Such a pin still fails, since its claim is not true,
// but its reader must be able to tell a corrected import from a forged link.
import type { Guid, WorldEvent } from "@dreamscope/core";
import type { DataRef, Pin } from "@dreamscope/evidence";
import { GapError, type Recording } from "@dreamscope/recording";

const isFromFirstCaptureImporter = ({ inputs = [] }: DataRef): boolean =>
  inputs.some(({ format, importerVersion }) => format.startsWith("pcap") && importerVersion === 1);

export function mixedClients(data: DataRef, { manifest }: Recording): string | undefined {
  const clients = manifest.players?.length ?? 0;
  return clients > 1 && isFromFirstCaptureImporter(data)
    ? `the older importer mixed this capture's ${clients} clients into one session`
    : undefined;
}

function correctionAt(event: WorldEvent): string | undefined {
  if (event.type === "entity" && event.cause === "forgotten")
    return `the client forgot this object at frame ${event.frame}, and the older importer kept it`;
  if (event.type === "lifetime" && event.edge === "delete-held")
    return `the older importer ignored the delete at frame ${event.frame}, which came before the create`;
  if (event.type === "lifetime" && event.edge === "described")
    return `the older importer did not replace this object at frame ${event.frame}, as UpdateObject does`;
  return undefined;
}

async function correctionOfLifetime(
  guid: Guid,
  to: number,
  recording: Recording,
): Promise<string | undefined> {
  let newest: string | undefined;
  for await (const batch of recording.read({ to }, ["entity", "lifetime"]))
    for (const event of batch)
      if ("guid" in event && event.guid === guid) newest = correctionAt(event) ?? newest;
  return newest;
}

async function correctionOfCapture(pin: Pin, recording: Recording): Promise<string | undefined> {
  const { frame, event, subject, path } = pin;
  if (!("guid" in subject) || frame >= recording.frames) return undefined;
  const entity = (await recording.worldAt(frame, event)).entities.get(subject.guid);
  if (entity?.presence?.noBody === "falling")
    return "this body is falling where the model has no ground, and the older importer left it hanging";
  if (entity?.body && /^last\.presence($|\.shadow|\.presentedCell)/.test(path) && !entity.presence?.shadow)
    return "the collision shadow goes with the body, and the older importer left it behind";
  const ofLifetime = await correctionOfLifetime(subject.guid, frame, recording);
  if (ofLifetime) return ofLifetime;
  if (entity?.identity?.placeholder && !entity.body)
    return "this object is not created yet, and the older importer gave it a body and an arm";
  if (entity?.route && !entity.route.from)
    return "this body had no known place before its packet, and the older importer made one up";
  if (/\.(sequence|localId)$/.test(path))
    return "the model's own numbering has shifted, since it now forgets objects as the client does";
  return undefined;
}

/** For a pin that does not hold, of a link that another version of an importer made. */
export async function correctionOf(
  pin: Pin,
  data: DataRef,
  recording: Recording,
): Promise<string | undefined> {
  try {
    const ofCapture = isFromFirstCaptureImporter(data)
      ? (mixedClients(data, recording) ?? (await correctionOfCapture(pin, recording)))
      : undefined;
    return ofCapture ?? (pin.value === null ? "the older importer did not read it" : undefined);
  } catch (error) {
    if (error instanceof GapError) return undefined;
    throw error;
  }
}
