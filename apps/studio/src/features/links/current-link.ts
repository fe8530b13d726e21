import type { Link } from "@dreamscope/evidence";
import type { LinkCheck } from "@dreamscope/workbench";
import type { Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import { PinStore } from "./pins";
import { LinkSubject } from "./subject";

/** What is on screen, as a link. */
export function currentLink(studio: Studio): Link {
  const own: Link = {
    data: studio.state(LinkSubject).subject$.value?.data ?? {},
    view: studio.view$.value,
    pins: studio.state(PinStore).pins$.value,
    notes: [],
  };
  return Object.assign(own, ...studio.contributions.all("linkFields").map((field) => field.read()));
}

/** The link that the page stands for. One that was given the wrong data stays as it came, for the right data. */
export function addressLink(studio: Studio): Link {
  const subject = studio.state(LinkSubject).subject$.value;
  return (subject?.check?.match === "different" && subject.opened) || currentLink(studio);
}

/** A part of a link that a feature keeps. */
export interface LinkField {
  /** Its fields, as they are on screen. */
  readonly read: () => Partial<Link>;
  /** Emits when `read` would give something else, so that the address bar follows. */
  readonly changes$: Observable<unknown>;
  /** Called once a link's recording is open and checked. `revisit` is set for a step through the tab's history. */
  readonly apply: (opened: {
    readonly link: Link;
    readonly check: LinkCheck;
    readonly revisit: boolean;
  }) => void;
}
