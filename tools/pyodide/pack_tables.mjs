// Runs pack_tables.py in stock Pyodide. Usage: node pack_tables.mjs OUT

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.mountNodeFS("/out", process.argv[2]);
pyodide.runPython("import sys; sys.path.append('/project/tools/pyodide'); import pack_tables");
