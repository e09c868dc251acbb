// The page's handle on the table, which lives in a worker as a `Review` of tables/review.py.

/**
 * @typedef {object} Preview
 * @property {string[]} names
 * @property {string[][]} rows
 * @property {number} suggested
 * @property {number} count
 * @property {number} titles
 * @property {number} overflowing
 * @property {string} delimiter
 * @property {boolean} header
 *
 * @typedef {object} Row
 * @property {number} index
 * @property {number} number As a spreadsheet numbers it.
 * @property {string} text
 * @property {string} status
 * @property {string[]} values
 * @property {number | null} confidence
 *
 * @typedef {{ rows: Row[], total: number, statuses: Record<string, number> }} Page
 */

/** The table cannot be read or written. `setting` names the choice that would mend it, if any. */
export class Refusal extends Error {
  setting = "";
}

export class Table {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve(value: any): void, reject(error: Error): void }>} */
  #pending = new Map();
  #calls = 0;
  /** @type {Error | undefined} */
  failure;

  constructor() {
    this.#worker.addEventListener("error", () => this.#fail("could not load lists/worker.js"));
    this.#worker.addEventListener(
      "message",
      ({ data: { id, value, refusal, setting, failure } }) => {
        if (failure) return this.#fail(failure);
        const call = this.#pending.get(id);
        this.#pending.delete(id);
        if (refusal) call?.reject(Object.assign(new Refusal(refusal), { setting }));
        else call?.resolve(value);
      },
    );
  }

  /**
   * @param {string} method
   * @param {unknown[]} values
   * @param {Blob} [file]
   * @returns {Promise<any>}
   */
  call(method, values, file) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const id = this.#calls++;
      this.#pending.set(id, { resolve, reject });
      this.#worker.postMessage({ id, method, values: JSON.stringify(values), file });
    });
  }

  /** @param {string} message */
  #fail(message) {
    this.failure ??= new Error(message);
    this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(this.failure);
  }
}
