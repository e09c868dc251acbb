// Carries texts from the table's worker to the parser, and results back.

import { createParser } from "../letterslot.js";

/** @import { Parser } from "../letterslot.js" */
/** @import { Table } from "./table.js" */

/** Small enough that passing its results on is no long task. */
const BATCH = 200;
/** Batches that wait in the parser's queue, so that its workers never idle. */
const BATCHES_AHEAD = 8;

/** @type {Promise<Parser> | undefined} */
let loading;

/** Starts loading, once; a failed load is tried again by the next call. */
export function loadParser() {
  loading ??= createParser();
  loading.catch(() => (loading = undefined));
  return loading;
}

/**
 * Parses the table's rows from `first` up to `total`. What is recorded before an abort is kept.
 * @param {Table} table
 * @param {{ first: number, total: number, country: string, signal: AbortSignal }} job
 * @param {(done: number) => void} onProgress
 */
export async function parseRows(table, { first, total, country, signal }, onProgress) {
  const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([loadParser(), aborted]);
  signal.throwIfAborted();
  const parser = await loadParser();

  /** @param {number} start */
  const parseBatch = async (start) => {
    const texts = await table.call("texts", [start, BATCH]);
    return parser.parseMany(texts, { country, signal });
  };
  const queue = [];
  onProgress(first);
  for (let next = first; next < total || queue.length;) {
    for (; next < total && queue.length < BATCHES_AHEAD; next += BATCH) {
      const batch = parseBatch(next);
      // Only the first failure is reported.
      batch.catch(() => {});
      queue.push(batch);
    }
    const results = await queue.shift();
    signal.throwIfAborted();
    onProgress(await table.call("record", [results]));
  }
}
