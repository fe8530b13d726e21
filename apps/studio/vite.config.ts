import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { contentPolicy } from "./build/content-policy.ts";
import { sharedWorkerCode } from "./build/shared-worker-code.ts";
import { singlePage } from "./build/single-page.ts";
import { smallFonts } from "./build/small-fonts.ts";

export default defineConfig(({ mode }) => ({
  // Relative addresses let the studio run under any sub-path.
  base: "./",
  plugins: [
    react(),
    mode === "standalone" ? singlePage() : [contentPolicy(), sharedWorkerCode(), smallFonts()],
  ],
  worker: { format: "es" },
  build: {
    target: "es2023",
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    license: { fileName: "third-party-licences.md" },
    // These do not say that they have no side effects, and only a reader that is never used needs the heap.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /[\\/](heap-js|@mcap)[\\/]/, sideEffects: false }] },
    },
  },
}));
