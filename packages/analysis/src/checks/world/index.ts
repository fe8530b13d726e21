import type { Check } from "../check";
import { belowGround, outsideCells, wrongCell } from "./misplaced";
import { throughWall } from "./through-wall";

export const WORLD_CHECKS: readonly Check[] = [belowGround, outsideCells, wrongCell, throughWall];
