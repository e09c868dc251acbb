// Bundles one of the site's scripts. Usage: node bundle.mjs NAME OUTFILE [MANIFEST_JSON]

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @import { BuildOptions, Plugin } from "esbuild" */

const [name, outfile, manifest] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(filter: RegExp, contents: string) => Plugin} */
const replaceModule = (filter, contents) => ({
  name: "replace",
  setup(build) {
    build.onResolve({ filter }, () => ({ path: "module", namespace: "generated" }));
    build.onLoad({ filter: /./, namespace: "generated" }, () => ({ contents }));
  },
});

/** The module that app/runtime/manifest.d.ts describes. */
function manifestSource() {
  const groups = Object.entries(JSON.parse(manifest)).map(([group, entries]) => {
    const lines = Object.entries(entries).map(([key, entry]) => {
      const url = `url: () => new URL("./${entry.path}", import.meta.url)`;
      return `"${key}": ${JSON.stringify(entry).slice(0, -1)}, ${url} }`;
    });
    return `export const ${group} = { ${lines.join(",\n")} };`;
  });
  return groups.join("\n");
}

/** Pyodide's loader and glue, less their code for Node, and a lock file that names no package. */
function pyodide() {
  const { info } = JSON.parse(
    readFileSync(`${root}node_modules/pyodide/pyodide-lock.json`, "utf8"),
  );
  const contents = `
    export { loadPyodide } from "pyodide";
    export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";
    export const lockFileContents = ${JSON.stringify({ info, packages: {} })};`;
  return {
    stdin: { contents, resolveDir: root },
    define: { process: "undefined", "globalThis.process": "undefined" },
    plugins: [replaceModule(/^(node:|ws$)/, "")],
    banner: { js: "/*! Pyodide, https://github.com/pyodide/pyodide, under the MPL 2.0 */" },
    minify: true,
    logLevel: /** @type {const} */ ("error"),
  };
}

/**
 * Replaces the site's copy, which has its generated modules beside it. The API stays a file of its
 * own, so that a page that uses both loads it once.
 * @returns {BuildOptions}
 */
function widget() {
  const folder = dirname(outfile);
  const external = [`${folder}/letterslot.js`];
  return { entryPoints: [outfile], absWorkingDir: folder, allowOverwrite: true, external };
}

/** @type {Record<string, () => BuildOptions>} */
const SCRIPTS = {
  pyodide,
  widget,
  worker: () => ({ entryPoints: [`${root}app/runtime/worker.js`] }),
  tables: () => ({
    entryPoints: [`${root}app/lists/worker.js`],
    define: { FILES: manifest },
    logLevel: "error",
  }),
  letterslot: () => ({
    entryPoints: [`${root}app/letterslot.js`],
    plugins: [replaceModule(/\/manifest\.js$/, manifestSource())],
  }),
};

await build({ bundle: true, format: "esm", absWorkingDir: root, outfile, ...SCRIPTS[name]() });
