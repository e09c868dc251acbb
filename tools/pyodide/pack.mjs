// Runs pack.py in Pyodide. Usage: node pack.mjs SOURCES OUT VERSION MODEL

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [sources, out, version, model] = process.argv.slice(2);
const project = fileURLToPath(new URL("../..", import.meta.url));

// Bytecode without columns is a tenth smaller.
const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});
const pyodide = await loadPyodide({ env, stdLibURL: `${sources}/stdlib.zip` });
pyodide.mountNodeFS("/project", project);
pyodide.mountNodeFS("/sources", sources);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
await pyodide.globals.get("pack")(version, new Uint8Array(readFileSync(model)));
