import { isControl } from "./controls.js";
import { findFields, isLine, scopeOf } from "./fields.js";
import { Filler } from "./filler.js";
import { mark, unmark } from "./marks.js";
import { languageOf, messagesFor } from "./messages.js";
import { outcomeOf } from "./outcome.js";
import { isWhole, planFill } from "./plan.js";
import { Runtime } from "./runtime.js";
import { View } from "./view.js";

/** @import { Control } from "./controls.js" */
/** @import { Field } from "./fields.js" */
/** @import { Outcome } from "./view.js" */
/** @import { FieldMap, LetterslotEventMap, Result } from "../widget.js" */

/**
 * A text on its way to the form. `source` is set if it was pasted into the form's street field.
 * @typedef {object} Request
 * @property {string} text
 * @property {{ field: Field, before: string, after: string }} [source]
 */

const TYPING_PAUSE_MS = 200;
const RUNTIME_ATTRIBUTES = ["backend", "model", "assets-url"];
/** @type {Outcome} */
const NOTHING = { status: () => "" };

// Frameworks import a page's modules on the server too, where there is no DOM.
const Base = globalThis.HTMLElement ?? class {};

export class LetterslotPasteElement extends Base {
  static observedAttributes = [...RUNTIME_ATTRIBUTES, "country", "lang"];

  #view = new View(this.attachShadow({ mode: "open" }));
  #filler = new Filler(
    () => scopeOf(this),
    () => findFields(this, this.fields),
  );
  /** @type {FieldMap | string | undefined} */
  #fields;
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {Runtime["state"]} */
  #knownState = "idle";
  /** @type {Request | undefined} The only request whose answer is still wanted. */
  #request;
  /** @type {{ text: string, result: Result } | undefined} */
  #lastFill;
  #outcome = NOTHING;
  /** @type {Set<Control>} */
  #marked = new Set();
  #connection = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typingTimer;

  constructor() {
    super();
    const { input, undo, retry, replace } = this.#view;
    input.addEventListener("focus", () => this.#load());
    input.addEventListener("input", (event) => this.#onType(event));
    /** @type {[HTMLButtonElement, () => unknown][]} */
    const actions = [
      [undo, () => this.undo()],
      [retry, () => this.#runtime?.load()],
      [replace, () => this.#replaceKept()],
    ];
    for (const [button, action] of actions) {
      button.addEventListener("click", () => {
        // Each of these buttons hides itself, which would drop the focus.
        input.focus({ preventScroll: true });
        action();
      });
    }
  }

  get value() {
    return this.#view.input.value;
  }

  set value(text) {
    this.#view.input.value = text;
    this.#ask({ text: this.value });
  }

  /** @returns {FieldMap | string} */
  get fields() {
    return this.#fields ?? this.getAttribute("fields") ?? {};
  }

  set fields(fields) {
    this.#fields = fields;
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#view.input.focus(options);
  }

  async undo() {
    clearTimeout(this.#typingTimer);
    this.#request = this.#lastFill = undefined;
    if (!this.#filler.canUndo) return;
    const undone = this.#filler.undo();
    this.#show({ status: (messages) => messages.undone });
    await undone;
    this.#emit("letterslot-undo", null);
  }

  connectedCallback() {
    const { signal } = (this.#connection = new AbortController());
    const options = { capture: true, signal };
    document.addEventListener("input", (event) => this.#onEdit(event), options);
    document.addEventListener("paste", (event) => this.#onFormPaste(event), options);
    document.addEventListener(
      "focusin",
      () => this.hasAttribute("spread") && this.#load(),
      options,
    );
    // These two do not leave a shadow tree.
    this.getRootNode().addEventListener("reset", (event) => this.#onReset(event), options);
    this.getRootNode().addEventListener("submit", () => this.#filler.stop(), options);
    this.#joinRuntime();

    const loadWhenIdle = () => {
      const load = () => signal.aborted || this.#load();
      if (typeof requestIdleCallback === "function") requestIdleCallback(load, { timeout: 3000 });
      else setTimeout(load, 200);
    };
    if (document.readyState === "complete") loadWhenIdle();
    else addEventListener("load", loadWhenIdle, { signal });

    // A property set before this element was defined hides its accessor.
    for (const name of ["fields", "value"].filter((key) => Object.hasOwn(this, key))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#filler.stop();
    this.#runtime?.leave(this.#onRuntimeChange, { linger: true });
    this.#runtime = undefined;
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (!this.#runtime || before === after) return;
    if (name === "lang") return this.#render();
    if (RUNTIME_ATTRIBUTES.includes(name)) {
      const started = this.#runtime.state !== "idle";
      this.#runtime.leave(this.#onRuntimeChange);
      this.#joinRuntime();
      if (started) this.#load();
    }
    if (this.value) this.#ask({ text: this.value });
  }

  #joinRuntime() {
    const [backend, model, assetsUrl] = RUNTIME_ATTRIBUTES.map((name) => this.getAttribute(name));
    this.#runtime = Runtime.for({
      backend: /** @type {"auto"} */ (backend || "auto"),
      model: model || "standard",
      assetsUrl: assetsUrl || undefined,
    });
    this.#runtime.join(this.#onRuntimeChange);
    this.#knownState = "idle";
    this.#render();
    // The page may add its listeners just after it adds the element.
    queueMicrotask(this.#onRuntimeChange);
  }

  /** A failed load is tried again only when the person asks for something. */
  #load() {
    if (this.#runtime?.state === "idle") this.#runtime.load();
  }

  #onRuntimeChange = () => {
    if (!this.#runtime) return;
    const { state, parser, error } = this.#runtime;
    const changed = state !== this.#knownState;
    this.#knownState = state;
    this.#render();
    if (!changed) return;
    if (state === "failed") this.#report(error);
    if (parser) this.#emit("letterslot-ready", { backend: parser.backend });
    if (parser && this.#request) this.#ask({ ...this.#request });
  };

  /** @param {Event} event */
  #onType(event) {
    // To the form, this is not one of its fields changing.
    event.stopPropagation();
    this.#request = undefined;
    clearTimeout(this.#typingTimer);
    const ask = () => this.#ask({ text: this.value });
    if (event instanceof InputEvent && event.inputType.startsWith("insertFrom")) ask();
    else this.#typingTimer = setTimeout(ask, TYPING_PAUSE_MS);
  }

  /** @param {Event} event */
  #onEdit(event) {
    const edited = this.#filler.notice(event);
    if (!edited || !this.#marked.has(edited)) return;
    const review = this.#outcome.review?.filter(({ element }) => element !== edited);
    this.#show({ ...this.#outcome, review });
  }

  /**
   * The paste goes ahead as usual, so that nothing is lost if it is not a whole address.
   * @param {ClipboardEvent} event
   */
  #onFormPaste(event) {
    const [target] = event.composedPath();
    if (!this.hasAttribute("spread") || !isControl(target) || !("selectionEnd" in target)) return;
    const before = target.value;
    const replacesAll = (target.selectionEnd ?? 0) - (target.selectionStart ?? 0) === before.length;
    // A single-line field drops the line breaks, and may cut the text short.
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
    if (!text || !(replacesAll || !before.trim())) return;
    const field = this.#findFields()?.find(({ element }) => element === target);
    if (!field || !isLine(field.role)) return;
    setTimeout(() => this.#ask({ text, source: { field, before, after: target.value } }));
  }

  /** @param {Event} event */
  #onReset({ target }) {
    if (!(target instanceof HTMLFormElement)) return;
    if (!target.contains(this) && target.id !== this.getAttribute("for")) return;
    clearTimeout(this.#typingTimer);
    this.#filler.forget({ edits: true });
    this.#request = this.#lastFill = undefined;
    this.#view.input.value = "";
    this.#show(NOTHING);
  }

  /** @param {Request} request */
  async #ask(request) {
    clearTimeout(this.#typingTimer);
    const { text, source } = request;
    const runtime = this.#runtime;
    const parser = runtime?.parser;
    this.#request = request;
    if (!parser) {
      if (text.trim()) runtime?.load();
      return this.#render();
    }

    const started = performance.now();
    let result;
    try {
      const country = this.getAttribute("country")?.toUpperCase() || undefined;
      result = await parser.parse(text, { country });
    } catch (error) {
      // A bad `country` is the page's mistake; anything else means that the worker has gone.
      if (error instanceof TypeError || error instanceof RangeError) this.#reportMisuse(error);
      else if (runtime.parser === parser) runtime.fail(error);
      return;
    }
    if (this.#request !== request || this.#runtime !== runtime) return;
    this.#request = undefined;

    if (source) {
      if (!isWhole(result.parts) || source.field.element.value !== source.after) return;
      this.#view.input.value = text;
    }
    const milliseconds = performance.now() - started;
    this.#emit("letterslot-result", { text, result, milliseconds, backend: parser.backend });
    if (result.status === "ok") return this.#fill(text, result, source && [source]);
    const key = result.status === "not_address" ? "notAddress" : "unreadable";
    const reason = result.reason === "too_long" ? "tooLong" : key;
    this.#show({
      status: (messages) => (text.trim() ? messages[reason] : ""),
      review: this.#outcome.review,
    });
  }

  /**
   * @param {string} text
   * @param {Result} result
   * @param {{ field: Field, before?: string }[]} released Fields whose typed text may be replaced.
   */
  async #fill(text, result, released = []) {
    const fields = this.#findFields();
    if (!fields) return;
    const isKept = (/** @type {Field} */ field) =>
      this.#filler.isKept(field) && !released.some((one) => one.field.element === field.element);
    const planFor = (/** @type {Field[]} */ current) =>
      planFill(text, result, current, { language: languageOf(this), kept: current.filter(isKept) });

    const { entries, unplaced } = planFor(fields);
    if (!fields.length) return this.#show({ status: (messages) => messages.noFields, unplaced });
    const changes = [...entries]
      .filter(([field]) => !isKept(field))
      .map(([{ element, role }, entry]) => ({ element, role, ...entry }));
    if (!this.#emit("letterslot-fill", { text, result, fields: changes, unplaced })) {
      return this.#show(NOTHING);
    }

    for (const { field, before } of released.splice(0)) this.#filler.release(field, before);
    this.#lastFill = { text, result };
    await this.#filler.fill(planFor, (current, plan) =>
      this.#show(outcomeOf(result, current, plan, isKept)),
    );
  }

  #replaceKept() {
    if (!this.#lastFill) return;
    this.#fill(this.#lastFill.text, this.#lastFill.result, [...(this.#outcome.kept ?? [])]);
  }

  #findFields() {
    try {
      return findFields(this, this.fields);
    } catch (error) {
      return this.#reportMisuse(error);
    }
  }

  /** @param {unknown} error A mistake in the element's attributes. */
  #reportMisuse(error) {
    this.#request = undefined;
    this.#show({ status: (messages) => messages.filled(0) });
    this.#report(error);
    return undefined;
  }

  /** @param {unknown} cause */
  #report(cause) {
    const error = cause instanceof Error ? cause : new Error(String(cause));
    if (this.#emit("letterslot-error", { error })) console.error(error);
  }

  /** @param {Outcome} outcome */
  #show(outcome) {
    this.#outcome = outcome;
    for (const control of this.#marked) unmark(control);
    this.#marked = new Set(outcome.review?.map(({ element }) => element));
    const { reviewField } = messagesFor(languageOf(this));
    for (const control of this.#marked) if (control.isConnected) mark(control, reviewField);
    this.#render();
  }

  #render() {
    const { state, progress } = this.#runtime ?? {};
    const waiting = Boolean(this.#request?.text.trim());
    let { status } = this.#outcome;
    if (state === "failed") status = (messages) => messages.failed;
    // A load that nobody is waiting for is not worth interrupting a screen reader.
    else if (state === "loading" && waiting) status = (messages) => messages.waiting;
    this.#view.render(
      languageOf(this),
      { ...this.#outcome, status },
      {
        progress: state === "loading" ? progress : undefined,
        canUndo: this.#filler.canUndo,
        canRetry: state === "failed",
      },
    );
  }

  /**
   * @template {keyof LetterslotEventMap} Type
   * @param {Type} type
   * @param {LetterslotEventMap[Type]["detail"]} detail
   * @returns {boolean} False if a listener cancelled it.
   */
  #emit(type, detail) {
    const cancelable = type === "letterslot-fill" || type === "letterslot-error";
    const init = { detail, cancelable, bubbles: true, composed: true };
    return this.dispatchEvent(new CustomEvent(type, init));
  }
}
