import type { ImportOptions } from "@dreamscope/core";
import { lazy, type ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { importAgain } from "../opening";

export const KeysAndClocks = lazy(() => import("./KeysAndClocks"));

export function KeysAndClocksDialog(): ReactElement {
  const studio = useStudio();
  async function readAgain(options: ImportOptions): Promise<void> {
    if (await importAgain(studio, options)) studio.notices.notify("Read the files again.");
  }
  return <KeysAndClocks title="Debugger keys and clocks" run={useRecording()} readAgain={readAgain} />;
}
