import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

/**
 * Pyodide in Node, with the checkout at /project.
 * @param {string} [stdLibURL]
 */
export async function startPyodide(stdLibURL) {
  // Bytecode without columns is smaller, and with a fixed seed it is the same from build to build.
  const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ env, stdLibURL });
  pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
  return pyodide;
}
