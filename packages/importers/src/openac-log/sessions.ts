// One process can play several characters. Its notices name their session, and its diagnostics do not.
import type { Guid } from "@dreamscope/core";
import { type Line, PLAIN } from "./line";

export class Sessions {
  /** Every character that entered the world, in order. */
  readonly players = new Set<Guid>();
  /** The character of the session that is followed. It is kept after a logout, for the trail. */
  player: Guid | undefined;
  wereMixed = false;
  private followed: string | undefined;
  private readonly idsInWorld = new Set<string>();

  /** The first session to enter the world is followed, unless a player is wanted. */
  constructor(private readonly wanted: number | undefined) {}

  get inWorld(): number {
    return this.idsInWorld.size;
  }

  /** Returns the line, with no meaning if it is another session's. */
  read(line: Line): Line {
    const { says } = line;
    if (!("sessionId" in says)) return line;
    if (says.kind === "lifecycle") this.noteLifecycle(says.sessionId, says.player);
    const isFollowed = this.followed === undefined ? this.inWorld === 0 : this.followed === says.sessionId;
    return isFollowed ? line : { ...line, says: PLAIN };
  }

  private noteLifecycle(id: string, player: Guid | undefined): void {
    if (player === undefined) {
      this.idsInWorld.delete(id);
      return;
    }
    this.wereMixed ||= this.idsInWorld.add(id).size > 1;
    this.players.add(player);
    const isOnlySession = id === "";
    if (isOnlySession || (this.wanted ?? player) === player) this.followed ??= id;
    if (this.followed === id) this.player = player;
  }
}
