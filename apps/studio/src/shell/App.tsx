import { QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { type ReactElement, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { closeDialog, dialog$ } from "../engine/dialog";
import { reportError } from "../engine/notices";
import { page$ } from "../engine/page";
import { loading$, session$ } from "../engine/session";
import { queryClient } from "../engine/use-ask";
import { useValue } from "../engine/use-value";
import { DropTarget } from "../opening/DropTarget";
import { LoadingBar } from "../opening/LoadingBar";
import { Guard } from "../ui/Guard";
import { DIALOGS } from "./dialogs";
import { Header } from "./Header";
import { BANNERS } from "./header-items";
import { Notices } from "./Notices";
import { PAGES } from "./pages";
import { Slots } from "./Slots";
import styles from "./shell.module.css";
import { Workspace } from "./Workspace";

function Content(): ReactElement {
  const isOpen = useValue(session$, (session) => session !== null);
  const isLoading = useValue(loading$, (loading) => loading !== null);
  const page = useValue(page$) ?? (isOpen || isLoading ? null : "start");
  const Page = page === null ? undefined : PAGES[page];
  return (
    <>
      {isOpen && !Page && <Slots of={BANNERS} />}
      <Guard name="This page">{Page ? <Page /> : isOpen && <Workspace />}</Guard>
    </>
  );
}

function abandonDialog(error: unknown): void {
  closeDialog();
  reportError(error);
}

function OpenDialog(): ReactElement | null {
  const id = useValue(dialog$);
  const Shown = id === null ? undefined : DIALOGS[id];
  return Shown ? (
    <ErrorBoundary key={id} fallback={null} onError={abandonDialog}>
      <Suspense>
        <Shown />
      </Suspense>
    </ErrorBoundary>
  ) : null;
}

export function App(): ReactElement {
  return (
    <QueryClientProvider client={queryClient}>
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
