import { messageOf } from "@dreamscope/core";
import { type ReactElement, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useValue } from "../ui/use-value";
import { useStudio } from "./use-studio";

/** Keeps a part that throws, or is still loading, from taking the others down. */
export function Guard({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const studio = useStudio();
  const handle = useValue(studio.recording$, (recording) => recording?.handle);
  return (
    <ErrorBoundary
      resetKeys={[handle]}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <p className="empty" role="alert">
          {name} stopped working: {messageOf(error)}{" "}
          <button type="button" className="link" onClick={resetErrorBoundary}>
            Try again
          </button>
        </p>
      )}
    >
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
