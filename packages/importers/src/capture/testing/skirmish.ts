import * as say from "./messages";
import { Session } from "./session";

/** A few seconds that touch movement, a message of several fragments and the inventory. */
export const skirmish = (): Session =>
  Session.loggedIn()
    .server(0.25, say.create(say.DRUDGE, { name: "Drudge ".repeat(70), at: { x: 20 } }))
    .server(0.5, say.movement(say.DRUDGE, 7, 1), say.createItem(say.SWORD, say.CHEST))
    .server(0.75, say.position(say.DRUDGE, { x: 20, y: 11 }))
    .client(1, say.ownPosition({ x: 11 }), say.requestPut(say.SWORD, say.PLAYER))
    .server(1.25, say.position(say.DRUDGE, { x: 20, y: 14 }, { position: 2 }))
    .server(1.5, say.putEvent(say.SWORD, say.PLAYER), say.deleteObject(say.DRUDGE));
