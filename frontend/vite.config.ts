import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server sends NAME.gz in place of NAME to browsers that take it. */
const gzip: Plugin = {
  name: "gzip",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css|json)$/.test(name))) {
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`), { level: 9 }));
    }
  },
};

export default defineConfig({
  base: "/static/",
  plugins: [gzip],
  build: {
    // Pages that are open during a rebuild still ask for the old, hashed files.
    emptyOutDir: false,
    // The content security policy need not allow data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
