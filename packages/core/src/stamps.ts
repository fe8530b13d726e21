/** The game's order on 16-bit stamps, which wrap. At a gap of exactly 32768 the smaller is the newer. */
export const isNewerStamp = (stamp: number, than: number): boolean =>
  Math.abs(stamp - than) <= 0x7fff ? stamp > than : stamp < than;
