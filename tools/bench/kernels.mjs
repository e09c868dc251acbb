// Runs kernels.py in stock Pyodide on Dawn, and prints its rows.
// Usage: node kernels.mjs DAWN_URL NUMPY_WHEEL MODEL_FILE...

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { startPyodide } from "../pyodide/start.mjs";

const [dawn, numpy, ...models] = process.argv.slice(2);
const gpu = (await import(dawn)).create([]);
Object.defineProperty(globalThis, "navigator", { value: { gpu, userAgent: "Node" } });

const pyodide = await startPyodide();
await pyodide.loadPackage(numpy, { messageCallback() {} });
pyodide.FS.mkdirTree("/models");
for (const path of models) pyodide.FS.writeFile(`/models/${basename(path)}`, readFileSync(path));
await pyodide.runPythonAsync(`
  import pathlib, sys
  sys.path += ["/project", "/project/app/py"]
  from letterslot.backends import program
  from tools.bench.kernels import time_kernels
  program.SHADERS = pathlib.Path("/project/app/shaders")
  await time_kernels(list(pathlib.Path("/models").iterdir()))
`);
process.exit();
