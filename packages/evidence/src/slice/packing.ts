// A slice's bytes: a version, the inflated length, then one deflate stream of a JSON head, a zero byte and the
// packed events. The length comes first so that a slice over the limit is refused before any of it is inflated.
import { enforceLimit, InputError, messageOf } from "@dreamscope/core";
import { packEvents, unpackEvents } from "@dreamscope/recording";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { z } from "zod";
import { parseJson } from "../link/serialisers";
import { isChosen, sliceChoiceSchema } from "./choice";
import type { Slice } from "./cut";

const SLICE_VERSION = 1;
const PREFIX_BYTES = 5;
/** Deflate grows at most a thousandfold, so a slice that lies about its length is stopped within 4 MB. */
const INFLATE_STEP = 4096;

const headSchema = sliceChoiceSchema.extend({ frameRate: z.number().positive().nullable() });

export function packSlice({ choice, frameRate, events }: Slice): Uint8Array {
  const head = strToU8(`${JSON.stringify({ ...choice, frameRate })}\0`);
  const packed = packEvents(events);
  enforceLimit("sliceBytes", head.length + packed.length);
  const plain = new Uint8Array(head.length + packed.length);
  plain.set(head);
  plain.set(packed, head.length);
  const deflated = deflateSync(plain, { level: 9 });
  const bytes = new Uint8Array(PREFIX_BYTES + deflated.length);
  bytes[0] = SLICE_VERSION;
  new DataView(bytes.buffer).setUint32(1, plain.length, true);
  bytes.set(deflated, PREFIX_BYTES);
  return bytes;
}

function inflateExactly(deflated: Uint8Array, length: number): Uint8Array {
  const plain = new Uint8Array(length);
  let filled = 0;
  const inflater = new Inflate((part) => {
    if (filled + part.length > length) throw new InputError("it inflates past the length that it states");
    plain.set(part, filled);
    filled += part.length;
  });
  for (let at = 0; at < deflated.length; at += INFLATE_STEP) {
    inflater.push(deflated.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= deflated.length);
  }
  if (filled < length) throw new InputError("it ends early");
  return plain;
}

function readSlice(bytes: Uint8Array): Slice {
  if (bytes.length <= PREFIX_BYTES) throw new InputError("it ends early");
  if (bytes[0] !== SLICE_VERSION)
    throw new InputError(`it is of version ${bytes[0]}, which needs a newer Dreamscope`);
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1, true);
  enforceLimit("sliceBytes", length);
  const plain = inflateExactly(bytes.subarray(PREFIX_BYTES), length);
  const headEnd = Math.max(plain.indexOf(0), 0);
  const { frameRate, ...choice } = parseJson(strFromU8(plain.subarray(0, headEnd)), headSchema);
  const events = unpackEvents(plain.subarray(headEnd + 1));
  const stray = events.find((event) => event.frame > choice.range.to || !isChosen(choice, event));
  if (stray) throw new InputError(`it holds a ${stray.type} event that is outside its own choice`);
  return { choice, frameRate, events };
}

export function unpackSlice(bytes: Uint8Array): Slice {
  try {
    return readSlice(bytes);
  } catch (error) {
    // fflate reports a damaged stream with plain errors.
    throw new InputError(`the link's slice cannot be read: ${messageOf(error)}`);
  }
}
