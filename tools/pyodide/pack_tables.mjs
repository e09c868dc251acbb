// Runs pack_tables.py in Pyodide. Usage: node pack_tables.mjs STANDARD_LIBRARY OUT

import { startPyodide } from "./start.mjs";

const [library, out] = process.argv.slice(2);
const pyodide = await startPyodide(library);
pyodide.mountNodeFS("/out", out);
pyodide.runPython("import sys; sys.path.append('/project'); import tools.pyodide.pack_tables");
