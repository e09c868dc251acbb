// The table worker: passes the page's calls to letterslot/tables/page.py.

import { Downloads } from "../runtime/downloads.js";
import { bootInterpreter } from "../runtime/python.js";

/* global FILES */
/** @type {Record<"pyodide" | "interpreter" | "library", { path: string, size: number }>} */
// @ts-expect-error tools/lists.py defines it.
const ENTRIES = FILES;

/** @param {Error} error */
const die = (error) => postMessage({ failure: error?.message ?? String(error) });

/** @param {{ path: string, size: number }} entry */
function locate(entry) {
  return { ...entry, name: entry.path, url: new URL(`../${entry.path}`, location.href).href };
}

async function boot() {
  const files = {
    pyodide: locate(ENTRIES.pyodide),
    interpreter: locate(ENTRIES.interpreter),
    library: locate(ENTRIES.library),
  };
  const { pyodide } = await bootInterpreter(files, new Downloads("default", () => {}, die));
  return pyodide.pyimport("letterslot.tables.page").Page();
}

const page = boot();

addEventListener("unhandledrejection", (event) => die(event.reason));
addEventListener("message", async ({ data: { id, method, values, file } }) => {
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (bytes === null) return postMessage({ id, refusal: "It is a folder, or has been moved." });
  const answer = (await page).call(method, values, bytes);
  if (typeof answer === "string") return postMessage({ id, ...JSON.parse(answer) });
  postMessage({ id, value: new Blob([answer.toJs()]) });
  answer.destroy();
});
