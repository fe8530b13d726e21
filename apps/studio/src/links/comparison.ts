import type { Comparison } from "@dreamscope/evidence";
import { BehaviorSubject, Subject } from "rxjs";

/** The comparison on screen, as a link holds it. */
export const comparison$ = new BehaviorSubject<Comparison | undefined>(undefined);

/** The comparison that a link asks for, once the link's first run is open. */
export const linkedComparison$ = new Subject<Comparison | undefined>();
