// Marks the page's fields that deserve a second look.

import { rootOf } from "./controls.js";

/** @import { Control } from "./controls.js" */

const ATTRIBUTE = "data-letterslot-review";

/** @type {CSSStyleSheet | undefined} */
let styles;
/** @type {WeakSet<Control>} */
const described = new WeakSet();

/**
 * @param {Control} control
 * @param {string} description For screen readers.
 */
export function mark(control, description) {
  if (!styles) {
    styles = new CSSStyleSheet();
    styles.replaceSync(`[${ATTRIBUTE}]:not(:focus) {
      outline: var(--letterslot-review-outline, 2px dashed #c26a00);
      outline-offset: 1px;
    }`);
  }
  const root = rootOf(control);
  if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets.push(styles);
  control.setAttribute(ATTRIBUTE, "");
  if (control.hasAttribute("aria-description")) return;
  control.setAttribute("aria-description", description);
  described.add(control);
}

/** @param {Control} control */
export function unmark(control) {
  control.removeAttribute(ATTRIBUTE);
  if (described.delete(control)) control.removeAttribute("aria-description");
}
