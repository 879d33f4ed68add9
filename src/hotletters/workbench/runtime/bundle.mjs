// @ts-check
// Usage: node bundle.mjs WORKBENCH OUT. Bundles the page's and the workers' scripts and styles.

import { build } from "esbuild";

const process = Reflect.get(globalThis, "process");
const [workbench, outdir] = process.argv.slice(2);

await build({
  absWorkingDir: workbench,
  entryPoints: {
    page: "page/main.js",
    style: "page/style.css",
    theme: "../web/static/js/theme.js",
    python: "worker/python.js",
    offline: "worker/offline.js",
  },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2020", "safari15"],
  // The pinned packages lie beside this script. They win over any that lie above the sources.
  plugins: [
    {
      name: "pinned",
      setup: (bundler) =>
        bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind, resolveDir }) =>
          kind === "import-statement" && resolveDir !== process.cwd()
            ? bundler.resolve(path, { kind, resolveDir: process.cwd() })
            : undefined,
        ),
    },
  ],
  external: ["node:*", "ws"],
  logLevel: "error",
});
