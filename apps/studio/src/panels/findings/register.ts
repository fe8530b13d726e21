import { enforceLimit } from "@dreamscope/core";
import { z } from "zod";
import { remembered } from "../../engine/preferences";
import { session$ } from "../../engine/session";
import { ask } from "../../engine/worker";
import { pickFiles } from "../../opening/files";

/** A team has one register for all its recordings, so it stays until it is removed. */
export const register$ = remembered(
  "register",
  z.object({ name: z.string(), text: z.string() }).nullable(),
  null,
);

/** A file with a mistake in it is refused, and the register in use stays. */
export async function loadRegister(): Promise<void> {
  const [picked] = await pickFiles();
  if (!picked || !session$.value) return;
  enforceLimit("documentBytes", picked.file.size, { file: picked.name });
  const register = { name: picked.name, text: await picked.file.text() };
  await ask(session$.value, "vetRegister", register);
  register$.next(register);
}
