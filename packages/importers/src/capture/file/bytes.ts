/** FNV-1a, for telling byte strings apart without keeping them. */
export function hashOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < bytes.length; index++)
    hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return hash >>> 0;
}

const views = new WeakMap<ArrayBufferLike, DataView>();

/** A view of the whole buffer, to be read from `bytes.byteOffset` on. Making a view costs more than a packet's reads. */
export function wholeViewOf({ buffer }: Uint8Array): DataView {
  const known = views.get(buffer);
  if (known) return known;
  const view = new DataView(buffer);
  views.set(buffer, view);
  return view;
}
