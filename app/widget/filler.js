// Writes values into a form, and remembers enough to take them out again and to leave alone what
// the person has typed.

import { controlsIn, isControl, isSelect, write } from "./controls.js";
import { isContact } from "./fields.js";
import { fold } from "./text.js";

/** @import { Control } from "./controls.js" */
/** @import { Field } from "./fields.js" */
/** @import { Plan } from "./plan.js" */

/** How long a page may take to fetch and rebuild its fields after its country changes. */
const REBUILD_MS = 8000;
/** How long it may take to reveal more fields once its street or postcode is filled. */
const REVEAL_MS = 2000;

/** Whether an input event is some widget's doing. */
let writing = false;
/** @type {WeakMap<Control, string>} */
const lastWritten = new WeakMap();

/**
 * @param {Control} control
 * @param {string} value
 */
function writeAsWidget(control, value) {
  writing = true;
  try {
    write(control, value);
    lastWritten.set(control, control.value);
  } finally {
    writing = false;
  }
}

/** @param {Control} control */
function initialValue(control) {
  if (!isSelect(control)) return control.defaultValue;
  const options = [...control.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/** @param {Field} field */
const isCountry = ({ role }) => role.startsWith("country");

/**
 * @param {Control} control
 * @param {string} value
 */
const accepts = (control, value) =>
  !isSelect(control) || [...control.options].some((option) => option.value === value);

export class Filler {
  #findScope;
  #findFields;
  /** @type {WeakSet<Control>} */
  #edited = new WeakSet();
  /**
   * By slot: each field's value before the first fill, and whether the person had typed it.
   * @type {Map<string, { value: string, typed: boolean }>}
   */
  #original = new Map();
  /**
   * By slot: the last value meant for each field that a fill has touched.
   * @type {Map<string, string>}
   */
  #written = new Map();
  /** Ends the run in progress. */
  #run = new AbortController();
  #rebuildEnds = 0;

  /**
   * @param {() => Element} findScope
   * @param {() => Field[]} findFields
   */
  constructor(findScope, findFields) {
    this.#findScope = findScope;
    this.#findFields = findFields;
  }

  get canUndo() {
    return this.#written.size > 0;
  }

  /**
   * Takes note of an input event anywhere on the page.
   * @param {Event} event
   * @returns {Control | undefined} The control, if the person has edited it.
   */
  notice(event) {
    const [target] = event.composedPath();
    if (writing || !isControl(target)) return undefined;
    // A script may speak for the person, as a dropdown does, or just echo a value, as a mask does.
    const known = [lastWritten.get(target) ?? "", initialValue(target), ""].map(fold);
    if (!event.isTrusted && known.includes(fold(target.value))) return undefined;
    this.#edited.add(target);
    return target;
  }

  /**
   * Whether a field holds the person's own text.
   * @param {Field} field
   */
  isKept({ element }) {
    return this.#edited.has(element) && element.value !== "";
  }

  /**
   * Lets the next fill write over the person's text, which Undo then brings back.
   * @param {Field} field
   */
  release({ element, slot }, value = element.value) {
    const ours = this.#written.get(slot) === value;
    if (!ours) this.#original.set(slot, { value, typed: this.#edited.has(element) });
    this.#edited.delete(element);
  }

  /**
   * @param {(fields: Field[]) => Plan} planFor
   * @param {(fields: Field[], plan: Plan) => void} report Called again if the page rebuilds.
   */
  fill(planFor, report) {
    return this.#apply((fields) => {
      const plan = planFor(fields);
      for (const { slot, element } of fields) {
        if (!this.#original.has(slot))
          this.#original.set(slot, { value: element.value, typed: false });
      }
      return {
        valueFor: (field) => this.#planned(field, plan),
        wrote: ({ slot }, value) => this.#written.set(slot, value),
        done: () => report(fields, plan),
      };
    });
  }

  undo() {
    const original = this.#original;
    // A new country makes the page reset its state, which then needs restoring too.
    const touched = new Set([...this.#written.keys(), "address-level1 0"]);
    this.forget();
    return this.#apply(() => ({
      valueFor: (field) =>
        touched.has(field.slot) && !this.isKept(field)
          ? original.get(field.slot)?.value
          : undefined,
      wrote: ({ slot, element }, value) => {
        if (value && original.get(slot)?.typed) this.#edited.add(element);
      },
      done: () => {},
    }));
  }

  /** Starts afresh, as when the form is reset. */
  forget({ edits = false } = {}) {
    this.stop();
    this.#original = new Map();
    this.#written = new Map();
    if (edits) this.#edited = new WeakSet();
  }

  stop() {
    this.#run.abort();
  }

  /**
   * @param {Field} field
   * @param {Plan} plan
   * @returns {string | undefined} Nothing where the field is to be left as it is.
   */
  #planned(field, { entries, whole }) {
    const value = entries.get(field)?.value;
    const written = this.#written.get(field.slot);
    const deleted = this.#edited.has(field.element) && value === written;
    if (this.isKept(field) || deleted) return undefined;
    if (value !== undefined) return value;
    // The rest of an older address, such as its flat, must not pass for part of a new one.
    if (whole && !isContact(field.role) && !isCountry(field) && accepts(field.element, ""))
      return "";
    return written === undefined ? undefined : this.#original.get(field.slot)?.value;
  }

  /**
   * Writes the country, lets the page rebuild for it, and writes the rest.
   * @param {(fields: Field[]) => {
   *   valueFor: (field: Field) => string | undefined,
   *   wrote: (field: Field, value: string) => void,
   *   done: () => void,
   * }} prepare
   */
  async #apply(prepare) {
    this.stop();
    const { signal } = (this.#run = new AbortController());

    const pass = async (/** @type {boolean} */ countryOnly) => {
      const fields = this.#findFields();
      const { valueFor, wrote, done } = prepare(fields);
      let changed = false;
      for (const field of countryOnly ? fields.filter(isCountry) : fields) {
        const value = valueFor(field);
        if (signal.aborted) return false;
        if (value === undefined || value === field.element.value) continue;
        if (!accepts(field.element, value)) continue;
        this.#edited.delete(field.element);
        writeAsWidget(field.element, value);
        wrote(field, value);
        changed = true;
        // Frameworks render in a microtask, and a handler reads the state of its last render.
        await Promise.resolve();
      }
      if (!countryOnly && !signal.aborted) done();
      return changed;
    };

    if (await pass(true)) {
      this.#rebuildEnds = performance.now() + REBUILD_MS;
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (signal.aborted) return;
    const shape = this.#shape();
    if (await pass(false)) {
      this.#rebuildEnds = Math.max(this.#rebuildEnds, performance.now() + REVEAL_MS);
    }
    // It fails only if the form leaves the page, and then nothing is left to fill.
    this.#followRebuilds(shape, () => pass(false), signal).catch(() => {});
  }

  /** The usable controls and their options, which a rebuild changes and a write does not. */
  #shape() {
    return controlsIn(this.#findScope())
      .filter((control) => !control.disabled && control.offsetWidth)
      .flatMap((control) => [control, ...control.querySelectorAll("option")]);
  }

  /**
   * Polls, since a field can be revealed by any style, anywhere, that no observer would see.
   * @param {Element[]} shape
   * @param {() => Promise<unknown>} refill
   * @param {AbortSignal} signal
   */
  async #followRebuilds(shape, refill, signal) {
    // A page that rebuilds on every write must not be chased for ever.
    for (let refills = 0; refills < 4 && performance.now() < this.#rebuildEnds;) {
      await new Promise((resolve) => setTimeout(resolve, 80));
      if (signal.aborted) return;
      const now = this.#shape();
      if (now.length === shape.length && now.every((node, index) => node === shape[index]))
        continue;
      shape = now;
      refills++;
      await refill();
    }
  }
}
