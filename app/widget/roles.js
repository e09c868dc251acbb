// What a control is for: by its autocomplete token, or else by its label and name.

import { captionsOf, isSelect, withHosts } from "./controls.js";
import { words } from "./text.js";
import * as vocabulary from "./vocabulary.js";

/** @import { Control } from "./controls.js" */
/** @import { Guess } from "./vocabulary.js" */
/** @import { FieldRole } from "../widget.js" */

/** @type {FieldRole[]} */
const TOKEN_ROLES = [
  "name", "honorific-prefix", "given-name", "additional-name", "family-name", "organization",
  "street-address", "address-line1", "address-line2", "address-line3",
  "address-level1", "address-level2", "address-level3", "postal-code", "country", "country-name",
  "tel", "tel-country-code", "tel-extension", "email",
]; // prettier-ignore

/** @type {FieldRole[]} */
export const ROLES = [
  ...TOKEN_ROLES,
  "care-of", "house-number", "unit", "building", "po-box", "county", "zip4", "city-line",
]; // prettier-ignore

/** @type {Map<string, FieldRole>} */
const ROLE_OF_TOKEN = new Map(TOKEN_ROLES.map((role) => [role, role]));
ROLE_OF_TOKEN.set("tel-national", "tel").set("address-level4", "address-level3");

const OTHER_TOKEN = /^(?:bday|transaction|tel-|username|nickname|organization-title|url|sex|impp)/;
const SECRET_TOKEN = /^(?:cc-|one-time-code|current-password)/;
const SELECT_ROLES = /^(?:country|address-level|county|suburb|honorific|tel-country)/;
const WORD_BREAK = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)/g;

/** @param {string} name Such as `billingAddress[zipCode]` or `address1`. */
const nameWords = (name) => words(name.replace(WORD_BREAK, " "));

/** @param {string[]} texts */
const denoised = (texts) =>
  texts.map((text) => words(text.replace(vocabulary.NOISE, " "))).filter(Boolean);

/** @param {Control} control */
function describe(control) {
  const { label, placeholder, nearby } = captionsOf(control);
  const paths = withHosts(control)
    .slice(0, 2)
    .flatMap((element) => ["name", "formcontrolname", "id"].map((key) => element.getAttribute(key)))
    .filter((name) => name !== null);
  // In `order[address][zip]` the last key says what the field is, and the rest whose.
  const leaves = paths.map((path) => path.split(/[[.$](?=[a-z])/i).at(-1) ?? path);
  const hints = [nearby, placeholder].map(words);
  // `shipping_address_name` is the recipient, though a label `Address name` is not.
  const ownNames = leaves.map((leaf) => nameWords(leaf).replace(/address (?=name)/, ""));
  return {
    caption: (label || nearby || placeholder || control.name).replace(/[\s*:]+$/, ""),
    tokens: (control.getAttribute("autocomplete") ?? "").toLowerCase().split(/\s+/),
    label: words(label),
    names: [...leaves, ...paths].map(nameWords),
    hints,
    own: [words(label) || hints.join(" "), ...ownNames],
  };
}

/**
 * @param {string[]} texts The most telling first.
 * @returns {Guess | undefined}
 */
const firstGuess = (texts, patterns = vocabulary.PATTERNS) =>
  texts.map((text) => patterns.find(([, pattern]) => pattern.test(text))?.[0]).find(Boolean);

/** @param {string} text Such as `PLZ / Ort`, which may caption one control or the first of two. */
function namesCityAndPostcode(text) {
  const matches = vocabulary.PATTERNS.filter(([, pattern]) => pattern.test(text));
  const roles = matches.map(([role]) => role);
  return roles.includes("postal-code") && roles.includes("address-level2");
}

/**
 * @param {ReturnType<typeof describe>} description
 * @returns {Guess | undefined}
 */
function guessFromWords(description) {
  const all = [[description.label], description.names, description.hints].map(denoised);
  const [label, names, hints] = all.map((texts) => texts.filter((t) => !namesCityAndPostcode(t)));
  // A placeholder may be an example, so it counts for less than even a vague label.
  const guess =
    firstGuess([...label, ...names]) ??
    firstGuess(label, vocabulary.VAGUE_PATTERNS) ??
    firstGuess(hints) ??
    (all.flat().some(namesCityAndPostcode) ? "city-line" : undefined) ??
    firstGuess([...names, ...hints], vocabulary.VAGUE_PATTERNS);
  const named = firstGuess(names);
  // `Straße / Nr.` may caption the number as well as the street.
  if (guess === "line" && (named === "house-number" || named === "later-line")) return named;
  // `Apartment` on a field named `address2` is a second line, which takes a building too.
  return guess === "unit" && named === "later-line" ? named : guess;
}

/**
 * Tokens have no word for a house number or a county, so shops use the nearest one, and the first
 * administrative level of Britain is its county to some and its post town to others.
 * @param {FieldRole} token
 * @param {Guess | undefined} guess
 * @returns {Guess}
 */
function refine(token, guess) {
  /** @type {Partial<Record<FieldRole, Guess[]>>} */
  const meanings = {
    "street-address": ["house-number", "later-line"],
    "address-line1": ["house-number"],
    "address-line2": ["house-number"],
    "address-line3": ["house-number"],
    "address-level1": ["address-level2", "suburb", "county"],
    "address-level2": ["address-level3", "suburb"],
    "address-level3": ["suburb"],
  };
  return meanings[token]?.find((meaning) => meaning === guess) ?? token;
}

/**
 * Whether it is a card or password field, which not even a mapping may fill.
 * @param {Control} control
 */
export function isSecret(control) {
  const { label, names, tokens, hints } = describe(control);
  if (tokens.some((token) => SECRET_TOKEN.test(token))) return true;
  return [label, ...names, ...hints].some((text) => vocabulary.SECRET.test(text));
}

/**
 * @param {Control} control
 * @returns {{ guess?: Guess, caption: string, mode: string, section: string, declared: boolean,
 *   wantsUnit: boolean }} `declared` is whether an autocomplete token gave the role.
 */
export function classify(control) {
  const { BILLING, NOT_ADDRESS, SEARCH, SHIPPING, UNIT_WORDS } = vocabulary;
  const description = describe(control);
  const { caption, label, names, tokens, hints, own } = description;
  const token = tokens.map((name) => ROLE_OF_TOKEN.get(name)).find(Boolean);

  let guess = guessFromWords(description);
  if (token) guess = refine(token, guess);
  else if (tokens.some((name) => OTHER_TOKEN.test(name))) guess = undefined;
  else if (own.some((text) => NOT_ADDRESS.test(text))) guess = undefined;
  else if (control.type === "email") guess = "email";
  else if (own.some((text) => SEARCH.test(text)) && guess !== "postal-code") guess = undefined;
  else if (control.type === "tel") guess ??= "tel";
  if (guess && isSelect(control) && !SELECT_ROLES.test(guess)) guess = undefined;
  if (guess === "line" && control instanceof HTMLTextAreaElement) guess = "street-address";

  const legend = words(control.closest("fieldset")?.querySelector("legend")?.textContent ?? "");
  const said = [tokens.join(" "), ...names, label, legend].find(
    (text) => SHIPPING.test(text) !== BILLING.test(text),
  );
  return {
    guess,
    caption,
    mode: said === undefined ? "" : SHIPPING.test(said) ? "shipping" : "billing",
    section: tokens.find((name) => name.startsWith("section-")) ?? "",
    declared: token !== undefined,
    wantsUnit: [label, ...names, ...hints].some((text) => UNIT_WORDS.test(text)),
  };
}
