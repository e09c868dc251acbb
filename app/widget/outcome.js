// What to tell the person about a fill, from what the form really holds after it.

import { isSelect } from "./controls.js";
import { isContact } from "./fields.js";
import { countriesWithRegion, countryCode } from "./places.js";
import { fold } from "./text.js";

/** @import { Field } from "./fields.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Outcome } from "./view.js" */
/** @import { Result } from "../widget.js" */

/** Below this, the parse as a whole is more likely wrong than right. */
const LIKELY = 0.5;

/**
 * A value as the person sees it: a select's is its option's text.
 * @param {Field} field
 * @param {string} value
 */
const shown = ({ element }, value) =>
  (isSelect(element) && [...element.options].find((option) => option.value === value)?.text) ||
  value;

/**
 * The page may format a value that it is given, as with a phone number's mask.
 * @param {Field} field
 * @param {string} value
 * @param {boolean} typed
 */
const holds = ({ element }, value, typed) =>
  typed || isSelect(element)
    ? fold(element.value) === fold(value)
    : fold(element.value).includes(fold(value));

/**
 * Whether a select shows a place, and not a prompt such as "Choose…".
 * @param {Field} field
 */
function showsPlace({ element, role }) {
  if (!isSelect(element) || !element.value || isContact(role)) return false;
  const { text } = element.selectedOptions[0];
  return (
    element.selectedIndex > 0 ||
    Boolean(countriesWithRegion(text).length || countryCode(text, "en"))
  );
}

/**
 * @param {Result} result
 * @param {Field[]} fields
 * @param {Plan} plan
 * @param {(field: Field) => boolean} isKept
 * @returns {Outcome}
 */
export function outcomeOf(result, fields, { entries, unplaced, whole }, isKept) {
  const planned = [...entries].map(([field, entry]) => ({ field, ...entry }));
  const filled = planned.filter(({ field, value }) => holds(field, value, isKept(field)));
  const missed = planned.filter((entry) => !filled.includes(entry));
  const refused = missed.filter(({ field }) => !isKept(field));

  const needsReview = (/** @type {Field} */ field) => {
    if (isKept(field)) return false;
    if (refused.some((entry) => entry.field === field)) return true;
    if (entries.has(field)) return Boolean(entries.get(field)?.doubtful);
    // A select with no empty option, or with no such country, is left showing another place.
    return whole && showsPlace(field);
  };
  const unlikely = (result.confidence ?? 1) < LIKELY;
  return {
    status: (messages) =>
      messages.filled(filled.length) + (unlikely ? ` ${messages.checkAll}` : ""),
    review: fields.filter(needsReview),
    kept: missed
      .filter(({ field }) => isKept(field))
      .map(({ field, value }) => ({ field, value: shown(field, value) })),
    unplaced: [
      ...refused.flatMap(({ parts }) => parts.map(({ label, raw }) => ({ label, text: raw }))),
      ...unplaced,
    ],
  };
}
