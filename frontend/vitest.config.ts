import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: 30_000,
    // Node would get the build that reads from disk and cannot send a `File`.
    alias: { "tus-js-client": "tus-js-client/lib/browser/index.js" },
  },
});
