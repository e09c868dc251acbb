// Fetches a worker's files side by side, and names the one that fails.

import { downloadError } from "./errors.js";
import { STALL_SECONDS, Watchdog } from "./watchdog.js";

/** @import { RemoteFile } from "./protocol.js" */

/** As `MAX_ASSET_BYTES` in letterslot/asset.py. */
const MAX_MODEL_BYTES = 64 << 20;
const MS_BETWEEN_REPORTS = 50;

export class Downloads {
  /** @type {Set<RemoteFile>} */
  #pending = new Set();
  #loaded = 0;
  #total = 0;
  #reportedAt = -Infinity;
  #cache;
  #report;
  #watchdog;

  /**
   * @param {RequestCache} cache
   * @param {(loaded: number, total: number, finished: boolean) => void} report
   * @param {(error: Error) => void} onStall
   */
  constructor(cache, report, onStall) {
    this.#cache = cache;
    this.#report = report;
    this.#watchdog = new Watchdog(STALL_SECONDS, () => {
      const stalled = [...this.#pending];
      const files = { name: stalled.map(({ name }) => name).join(", "), url: stalled[0].url };
      onStall(downloadError(files, `the download stalled for ${STALL_SECONDS} seconds`));
    });
  }

  /** @param {RemoteFile} file */
  script(file) {
    return this.#track(file, async () => {
      // `import` can't be told to avoid the cache, but a fetch replaces the copy there.
      const refreshing = this.#cache === "reload";
      if (refreshing) await this.#fetch(file);
      const module = await import(/* @vite-ignore */ file.url);
      if (!refreshing) this.#loaded += file.size ?? 0;
      return module;
    });
  }

  /** @param {RemoteFile} file */
  bytes(file) {
    return this.#track(file, () => this.#fetch(file));
  }

  /** @param {RemoteFile} file */
  async #fetch(file) {
    const response = await fetch(file.url, { cache: this.#cache }).catch(unreachable);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await this.#read(response, file);
    await verify(bytes, file);
    return bytes;
  }

  /**
   * @template T
   * @param {RemoteFile} file
   * @param {() => Promise<T>} download
   */
  async #track(file, download) {
    this.#pending.add(file);
    this.#total += file.size ?? 0;
    try {
      const content = await download();
      this.#pending.delete(file);
      this.#progress();
      return content;
    } catch (error) {
      throw downloadError(file, /** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {Response} response
   * @param {RemoteFile} file
   */
  async #read(response, file) {
    const reader = (response.body ?? new Blob().stream()).getReader();
    const chunks = [];
    let size = 0;
    for (let chunk; (chunk = (await reader.read().catch(cutShort)).value);) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_MODEL_BYTES) throw new Error(`it is over ${MAX_MODEL_BYTES} bytes`);
      this.#loaded += chunk.length;
      if (file.size === undefined) this.#total += chunk.length;
      this.#progress();
    }
    const bytes = new Uint8Array(size);
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    return bytes;
  }

  #progress() {
    const finished = this.#pending.size === 0;
    if (finished) this.#watchdog.stop();
    this.#watchdog.feed();
    if (finished || performance.now() - this.#reportedAt > MS_BETWEEN_REPORTS) {
      this.#reportedAt = performance.now();
      this.#report(Math.min(this.#loaded, this.#total), this.#total, finished);
    }
  }
}

/** @returns {never} */
function unreachable() {
  throw new Error("the server is out of reach, or CORS or a content security policy forbids it");
}

/** @returns {never} */
function cutShort() {
  throw new Error("the download was cut short");
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {RemoteFile} file
 */
async function verify(bytes, { size, sha256 }) {
  if (new TextDecoder().decode(bytes.subarray(0, 64)).trimStart().startsWith("<")) {
    throw new Error("the server answered with an HTML page");
  }
  if (size !== undefined && bytes.length < size) {
    throw new Error(`it is truncated, with ${bytes.length} of its ${size} bytes`);
  }
  // A page served over plain HTTP has no `crypto.subtle`.
  if (sha256 && crypto.subtle) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    if (btoa(String.fromCharCode(...digest)) !== sha256) {
      throw new Error("it is corrupt: its checksum doesn't match");
    }
  }
}
