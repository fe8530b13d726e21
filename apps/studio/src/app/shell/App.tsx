import { QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { type ReactElement, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Guard } from "../../bindings/Guard";
import { Slots } from "../../bindings/Slots";
import { useStudio } from "../../bindings/use-studio";
import { DropTarget, LoadingBar } from "../../features/opening";
import type { Studio } from "../../model/studio";
import { useValue } from "../../ui/use-value";
import { Header } from "./Header";
import { Notices } from "./Notices";
import styles from "./shell.module.css";
import { Workspace } from "./Workspace";

function Content(): ReactElement {
  const studio = useStudio();
  const isOpen = useValue(studio.recording$, (recording) => recording !== null);
  const isLoading = useValue(studio.recordings.loading$, (loading) => loading !== null);
  const page = useValue(studio.shell.page$) ?? (isOpen || isLoading ? null : "start");
  const Page = studio.contributions.all("pages").find(({ id }) => id === page)?.Component;
  return (
    <>
      {isOpen && !Page && <Slots of={studio.contributions.all("banners")} />}
      <Guard name="This page">{Page ? <Page /> : isOpen && <Workspace />}</Guard>
    </>
  );
}

function abandonDialog(studio: Studio, error: unknown): void {
  studio.shell.closeDialog();
  studio.notices.reportError(error);
}

function OpenDialog(): ReactElement | null {
  const studio = useStudio();
  const id = useValue(studio.shell.dialog$);
  const Shown = studio.contributions.all("dialogs").find((dialog) => dialog.id === id)?.Component;
  return Shown ? (
    <ErrorBoundary key={id} fallback={null} onError={(error) => abandonDialog(studio, error)}>
      <Suspense>
        <Shown />
      </Suspense>
    </ErrorBoundary>
  ) : null;
}

export function App(): ReactElement {
  const studio = useStudio();
  return (
    <QueryClientProvider client={studio.queryClient}>
      <Tooltip.Provider delayDuration={400} disableHoverableContent>
        <div className={styles.app}>
          <Header />
          <LoadingBar />
          <Content />
        </div>
        <OpenDialog />
        <Notices />
        <DropTarget />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
