// Reading and writing the page's form controls.

import { oneLine } from "./text.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const CONTROLS = "input, select, textarea";
const TEXT_TYPES = new Set(["text", "search", "tel", "email", "number"]);

/** @type {(element: Element) => element is HTMLSelectElement} */
export const isSelect = (element) => element instanceof HTMLSelectElement;

/**
 * @param {unknown} node
 * @returns {node is Control}
 */
export const isControl = (node) => node instanceof Element && node.matches(CONTROLS);

/**
 * What goes between an address's lines in one control.
 * @param {Control} control
 */
export const lineSeparator = (control) => (control instanceof HTMLTextAreaElement ? "\n" : ", ");

/** @param {Node} node */
export const rootOf = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode());

/**
 * The element itself, then the hosts of the shadow trees that it is in.
 * @param {Element} element
 * @returns {Element[]}
 */
export function withHosts(element) {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? [element, ...withHosts(root.host)] : [element];
}

/**
 * The controls of a form or any other container, those inside web components included.
 * @param {Element | ShadowRoot} scope
 * @returns {Control[]}
 */
export function controlsIn(scope) {
  const inside = [...scope.querySelectorAll("*")].flatMap((element) => {
    if (isControl(element)) return [element];
    const { shadowRoot, localName } = element;
    return shadowRoot && localName !== "letterslot-paste" ? controlsIn(shadowRoot) : [];
  });
  if (!(scope instanceof HTMLFormElement)) return inside;
  const attached = [...rootOf(scope).querySelectorAll("[form]")].filter(isControl);
  return [...new Set([...inside, ...attached.filter((control) => control.form === scope)])];
}

/** @param {Element} element */
function isShown(element) {
  const box = element.getBoundingClientRect();
  if (box.width < 2 || box.height < 2 || getComputedStyle(element).visibility !== "visible") {
    return false;
  }
  // Traps for robots are moved off the page, or put in a box of no size.
  let scrolled = { x: 0, y: 0 };
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    const { overflow, display } = getComputedStyle(parent);
    const clips = overflow !== "visible" && !["inline", "contents"].includes(display);
    const holdsPage = parent === document.body || parent === document.documentElement;
    if (clips && !holdsPage && Math.min(parent.clientWidth, parent.clientHeight) < 2) return false;
    scrolled = { x: scrolled.x + parent.scrollLeft, y: scrolled.y + parent.scrollTop };
  }
  if (box.right + Math.max(scrolled.x, scrollX) < 0) return false;
  if (box.bottom + Math.max(scrolled.y, scrollY) < 0) return false;
  // A transparent select over a styled box is a common way to draw one.
  return element.checkVisibility?.({ opacityProperty: !isSelect(element) }) ?? true;
}

/**
 * Whether a person could type in it now.
 * @param {Control} control
 */
export function isFillable(control) {
  if (control instanceof HTMLInputElement && !TEXT_TYPES.has(control.type)) return false;
  if (control.matches(":disabled, [readonly], [multiple]") || control.closest("[inert]")) {
    return false;
  }
  // Select2, as in WooCommerce, draws its own box beside the select that it reads.
  const standIn = isSelect(control) && control.nextElementSibling?.querySelector("[role=combobox]");
  if (standIn && control.ariaHidden === "true") return isShown(standIn);
  return !control.closest('[aria-hidden="true"]') && isShown(control);
}

/**
 * An element's text, less that of the controls in it.
 * @param {Node} node
 * @returns {string}
 */
function captionText(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLSlotElement && node.assignedNodes().length) {
    return node.assignedNodes().map(captionText).join(" ");
  }
  if (node instanceof Element && node.matches(`${CONTROLS}, button, script, style`)) return "";
  return [...node.childNodes].map(captionText).join(" ");
}

/**
 * The short text beside a control that has no label, as in a table's previous cell.
 * @param {Node} control
 */
function textBeside(control) {
  // A floating label comes after its control.
  const box = control.parentElement;
  const floating = box?.querySelectorAll(CONTROLS).length === 1 && box.querySelector("label");
  if (floating) return oneLine(captionText(floating));
  /** @type {Node | null} */
  let node = control;
  for (let depth = 0; node && depth < 3; depth++, node = node.parentNode) {
    for (let before = node.previousSibling; before; before = before.previousSibling) {
      if (before instanceof Element) {
        const other = `${CONTROLS}, letterslot-paste, legend, h1, h2, h3, h4`;
        if (before.matches(other) || before.querySelector(other)) return "";
        if (before instanceof HTMLLabelElement && before.control) return "";
      }
      const text = oneLine(captionText(before));
      if (/\p{L}/u.test(text)) return text.length <= 40 ? text : "";
    }
  }
  return "";
}

/**
 * What the page calls a control. `nearby` is a guess, for when it has no label.
 * @param {Control} control
 */
export function captionsOf(control) {
  const root = rootOf(control);
  const labelledBy = (control.getAttribute("aria-labelledby") ?? "").split(/\s+/);
  const labels = [
    labelledBy.map((id) => root.getElementById(id)?.textContent ?? "").join(" "),
    [...(control.labels ?? [])].map(captionText).join(" "),
    control.getAttribute("aria-label") ?? "",
  ];
  const label = labels.map(oneLine).find(Boolean) ?? "";
  const placeholder = isSelect(control) ? "" : control.placeholder;
  return { label, placeholder, nearby: label ? "" : control.title || textBeside(control) };
}

/**
 * Whether a value is within a control's length and type.
 * @param {Control} control
 * @param {string} value
 */
export function fits(control, value) {
  if (isSelect(control)) return false;
  if (control.type === "number" && !/^\d*$/.test(value)) return false;
  return control.maxLength < 0 || value.length <= control.maxLength;
}

/**
 * @param {Control} control
 * @param {string} value
 */
export function matchesPattern(control, value) {
  const pattern = control.getAttribute("pattern");
  if (pattern === null) return true;
  return !Object.assign(document.createElement("input"), { pattern, value }).validity
    .patternMismatch;
}

/**
 * Sets a value as typing would, so that the page's scripts and framework see it.
 * @param {Control} control
 * @param {string} value
 */
export function write(control, value) {
  // React wraps the element's own setter, and ignores an event for a value that it saw set.
  Reflect.set(Object.getPrototypeOf(control), "value", value, control);
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
  if (rootOf(control).activeElement === control) return;
  // Many forms validate a field, or store it, only when it is left.
  control.dispatchEvent(new FocusEvent("blur"));
  control.dispatchEvent(new FocusEvent("focusout", { bubbles: true, composed: true }));
}
