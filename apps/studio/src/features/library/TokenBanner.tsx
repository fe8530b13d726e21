import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { ABOUT } from "./library";
import styles from "./library.module.css";
import { SignIn } from "./SignIn";
import { LibraryNotes } from "./shared-notes";

/** Asks for the token over the open recording, once the library refuses the one that this browser gave. */
export function TokenBanner(): ReactElement | null {
  const access = useQuery(ABOUT).data?.access;
  const isWaiting = useValue(useFeatureState(LibraryNotes).sharing$, ({ waiting }) => waiting > 0);
  if (access !== "none" && !(access === "read" && isWaiting)) return null;
  return (
    <aside className={styles.banner} aria-label="Sign in to the library">
      <p className="grow warn" role="alert">
        {access === "none"
          ? "The library asks for its token again. It may have been changed."
          : "Writing to the library needs its token."}{" "}
        Your notes wait in this browser until you sign in.
      </p>
      <SignIn />
    </aside>
  );
}
