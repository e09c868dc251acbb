// The yardstick for a cold start: a worker that starts stock Pyodide with numpy and micropip.

const wheels = new URL(location.href).searchParams.getAll("wheel");
const { loadPyodide } = await import(new URL("pyodide.mjs", location.href).href);
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheels.map((name) => new URL(name, location.href).href));
pyodide.runPython("import numpy, micropip");
postMessage("started");

export {};
