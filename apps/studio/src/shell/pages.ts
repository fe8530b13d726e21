import { type ComponentType, lazy } from "react";

export const PAGES: Record<string, ComponentType> = {
  start: lazy(() => import("../start/StartPage")),
};
