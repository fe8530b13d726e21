import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { contentPolicy } from "./build/content-policy.ts";
import { singlePage } from "./build/single-page.ts";

export default defineConfig(({ mode }) => ({
  // Relative addresses let the studio run under any sub-path.
  base: "./",
  plugins: [react(), mode === "standalone" ? singlePage() : contentPolicy()],
  worker: { format: "es" },
  build: { target: "es2023", chunkSizeWarningLimit: 1200, reportCompressedSize: false },
}));
