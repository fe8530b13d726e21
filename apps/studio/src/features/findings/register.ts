import { decodeText, enforceLimit } from "@dreamscope/core";
import { z } from "zod";
import { pickFiles } from "../../bindings/files";
import { FeatureState } from "../../model/feature";

/** The divergence register in use. */
export class RegisterStore extends FeatureState {
  /** A team has one register for all its recordings, so it stays until it is removed. */
  readonly register$ = this.studio.preferences.remembered(
    "register",
    z.object({ name: z.string(), text: z.string() }).nullable(),
    null,
  );

  /** A file with a mistake in it is refused, and the register in use stays. */
  async loadRegister(): Promise<void> {
    const [picked] = await pickFiles();
    if (!picked || !this.studio.recording$.value) return;
    enforceLimit("documentBytes", picked.file.size, { file: picked.name });
    const text = await decodeText(new Uint8Array(await picked.file.arrayBuffer()));
    const register = { name: picked.name, text };
    await this.studio.worker.ask(this.studio.recording$.value, "validateRegister", register);
    this.register$.next(register);
  }
}
