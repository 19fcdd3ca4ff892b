import { defineConfig } from "vite";

export default defineConfig({
  base: "/static/",
  build: {
    // Pages that are open during a rebuild still ask for the old, hashed files.
    emptyOutDir: false,
    // The content security policy need not allow data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
