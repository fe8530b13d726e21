import { messageOf } from "@dreamscope/core";
import { type ReactElement, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { session$ } from "../engine/session";
import { useValue } from "../engine/use-value";

/** Keeps a part that throws, or is still loading, from taking the others down. */
export function Guard({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const handle = useValue(session$, (session) => session?.handle);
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
