import type { Network } from "@dreamscope/analysis";
import type { UseQueryResult } from "@tanstack/react-query";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import type { OpenRecording } from "../../model/recordings";

export const hasNetwork = ({ directory }: OpenRecording): boolean => Boolean(directory.types.network);

export const useNetwork = (): UseQueryResult<Network | null> => usePacedAsk("network", []);
