// Finds the fields of one address in a form that may hold several.

import { controlsIn, isControl, isFillable, rootOf, withHosts } from "./controls.js";
import { ROLES, classify, isSecret } from "./roles.js";
import { withSharedCaptions } from "./rows.js";
import { RECIPIENT, SENDER } from "./vocabulary.js";

/** @import { Control } from "./controls.js" */
/** @import { Guess } from "./vocabulary.js" */
/** @import { FieldMap, FieldRole } from "../widget.js" */

/**
 * @typedef {object} Field
 * @property {Control} element
 * @property {FieldRole} role
 * @property {string} slot Its role and rank, which outlast an element that the page replaces.
 * @property {string} caption
 * @property {boolean} declared Whether its role comes from its autocomplete token.
 * @property {string} wording The words of its captions and names, for the vocabulary to test.
 */

/** @typedef {ReturnType<typeof classify> & { element: Control }} Classified */
/** @typedef {Classified & { guess: Guess }} Candidate */

/** @type {FieldRole[]} */
const LINES = ["address-line1", "address-line2", "address-line3"];

/** @param {string} role */
export const isLine = (role) => /^(?:(?:later-)?line|address-line\d|street-address)$/.test(role);

/** @param {string} role */
export const isFirstLine = (role) => ["line", "address-line1", "street-address"].includes(role);

/** @param {string} role */
export const isContact = (role) =>
  /^(?:tel|email|organization|honorific)|^(?!country).*name$/.test(role);

/** @param {Candidate[]} group */
const hasStreet = (group) => group.some(({ guess }) => isFirstLine(guess));

/**
 * @param {Element} container
 * @param {Element} element
 */
const holds = (container, element) => withHosts(element).some((node) => container.contains(node));

/**
 * @param {Element} scope
 * @returns {Candidate[]}
 */
function candidatesIn(scope) {
  const controls = controlsIn(scope).filter((element) => isFillable(element));
  const classified = controls.map((element) => ({ ...classify(element), element }));
  return withSharedCaptions(classified).filter(({ element }) => !isSecret(element));
}

/**
 * On a gift's form, `Your name` and `Your email` are not the addressee's.
 * @param {Candidate[]} candidates
 */
function withoutSender(candidates) {
  const contacts = candidates.filter(({ guess }) => isContact(guess));
  const theirs = contacts.filter(({ wording }) => RECIPIENT.test(wording));
  const senders = contacts.filter((one) => SENDER.test(one.wording) && !theirs.includes(one));
  return theirs.length ? candidates.filter((one) => !senders.includes(one)) : candidates;
}

/**
 * The element that `for` names, or the widget's form, or else the nearest with a street field.
 * @param {Element} widget
 */
export function scopeOf(widget) {
  const id = widget.getAttribute("for");
  if (id) {
    const named = rootOf(widget).getElementById(id) ?? document.getElementById(id);
    if (!named) throw new Error(`for="${id}" names no element on this page.`);
    return named;
  }
  const form = withHosts(widget)
    .map((node) => node.closest("form"))
    .find(Boolean);
  if (form) return form;
  let scope = widget;
  while (scope.parentElement && !hasStreet(candidatesIn(scope))) scope = scope.parentElement;
  return scope;
}

/**
 * Cuts fields that no token or name tells apart, such as From and To, where they start again.
 * @param {Candidate[]} group
 */
function splitRepeats(group) {
  /** @type {string[]} */
  const kinds = group.map(({ guess }) => (isLine(guess) ? "line" : guess));
  const twice = (/** @type {string} */ kind) => kinds.indexOf(kind) !== kinds.lastIndexOf(kind);
  if (!twice("line") || !(twice("postal-code") || twice("address-level2"))) return [group];
  const boxOf = (/** @type {Candidate} */ { element }) => element.closest("fieldset, section");
  const starts = [0];
  group.forEach((candidate, index) => {
    const start = starts[starts.length - 1];
    const seen = kinds.slice(start, index);
    const placed = seen.includes("postal-code") || seen.includes("address-level2");
    if (!placed || !seen.includes("line") || kinds[index] === kinds[index - 1]) return;
    if (!seen.includes(kinds[index]) || !kinds.slice(index).includes("line")) return;
    const boxStart = group.findIndex((other) => boxOf(other) === boxOf(candidate));
    starts.push(boxStart > start + seen.indexOf("line") ? boxStart : index);
  });
  return starts.map((start, index) => group.slice(start, starts[index + 1]));
}

/**
 * The address whose fields follow the widget most closely.
 * @param {Candidate[][]} groups
 * @param {Element} widget
 */
function nearest(groups, widget) {
  const anchors = groups.map(
    (group) => (group.find(({ guess }) => isLine(guess)) ?? group[0]).element,
  );
  let box = widget;
  while (box.parentElement && !anchors.some((anchor) => holds(box, anchor)))
    box = box.parentElement;
  const inBox = anchors.filter((anchor) => holds(box, anchor));
  const following = inBox.find((anchor) => {
    const peer = withHosts(anchor).find((node) => rootOf(node) === rootOf(widget)) ?? anchor;
    return widget.compareDocumentPosition(peer) & Node.DOCUMENT_POSITION_FOLLOWING;
  });
  return groups[anchors.indexOf(following ?? inBox[0] ?? anchors[0])];
}

/**
 * One address's fields, with those that the form's addresses share, such as an email at its top.
 * @param {Candidate[]} candidates
 * @param {Element} widget
 */
function chooseAddress(candidates, widget) {
  const keyOf = (/** @type {Candidate} */ { section, mode }) => `${section} ${mode}`;
  const groups = [...new Set(candidates.map(keyOf))]
    .flatMap((key) => splitRepeats(candidates.filter((candidate) => keyOf(candidate) === key)))
    .sort((a, b) => candidates.indexOf(a[0]) - candidates.indexOf(b[0]));
  const wanted = (widget.getAttribute("section") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const allowed = groups.filter(([{ section, mode }]) =>
    wanted.every((name) => [mode, section, section.slice("section-".length)].includes(name)),
  );
  const addresses = [
    allowed.filter(hasStreet),
    allowed.filter((group) => group.some(({ guess }) => !isContact(guess))),
    allowed,
  ].find((list) => list.length);
  if (!addresses) return [];

  const chosen = nearest(addresses, widget);
  const { section, mode } = chosen[0];
  // A billing postcode beside a card is not this address's, unless this address has none.
  const lacksPlace = !chosen.some(({ guess }) => ["postal-code", "address-level2"].includes(guess));
  const shared = groups
    .filter((group) => !hasStreet(group))
    .flat()
    .filter((other) => !other.section || other.section === section || isContact(other.guess))
    .filter((other) => !other.mode || other.mode === (mode || "shipping") || (!mode && lacksPlace))
    .filter((other) => !chosen.some(({ guess }) => guess === other.guess && !isLine(guess)));
  return candidates.filter((candidate) => chosen.includes(candidate) || shared.includes(candidate));
}

/**
 * Settles each guess in the light of the others.
 * @param {Candidate[]} candidates
 * @param {FieldRole[]} mapped Roles that the explicit mapping has taken.
 * @returns {(FieldRole | undefined)[]}
 */
function settle(candidates, mapped) {
  const guesses = [...mapped, ...candidates.map(({ guess }) => guess)];
  const has = (/** @type {Guess} */ guess) => guesses.includes(guess);
  const freeLines = LINES.filter((line) => !has(line));
  if (has("street-address") && !has("address-line1")) freeLines.shift();
  // German forms put the supplement above the street, so first lines take their numbers first.
  const lines = ["line", "later-line"].flatMap((kind) =>
    candidates.filter(({ guess }) => guess === kind),
  );
  if (!has("line") && freeLines[0] === "address-line1") freeLines.shift();
  const lastSuburb = candidates.findLast(({ guess }) => guess === "suburb");
  return candidates.map((candidate) => {
    const { guess } = candidate;
    if (guess === "line" || guess === "later-line") return freeLines[lines.indexOf(candidate)];
    if (guess === "suburb") {
      return candidate === lastSuburb && !has("address-level2")
        ? "address-level2"
        : "address-level3";
    }
    if (guess === "district") return has("county") ? "address-level3" : "county";
    if (guess === "surname") {
      if (has("family-name") || has("name")) return undefined;
      return has("given-name") ? "family-name" : "name";
    }
    return guess;
  });
}

/**
 * @param {FieldMap | string} fields As the attribute or the property gives them.
 * @param {Element} scope
 * @returns {[FieldRole, Element | null][]}
 */
function readMapping(fields, scope) {
  /** @type {FieldMap} */
  let mapping;
  try {
    mapping = typeof fields === "string" ? JSON.parse(fields) : fields;
  } catch (cause) {
    throw new Error(`"fields" must be JSON, such as {"postal-code": "#zip"}.`, { cause });
  }
  return Object.entries(mapping).map(([name, target]) => {
    const role = ROLES.find((known) => known === name);
    if (!role) throw new Error(`"fields" has no role "${name}". Use ${ROLES.join(", ")}.`);
    if (typeof target !== "string") return [role, target ?? null];
    return [role, scope.querySelector(target) ?? rootOf(scope).querySelector(target)];
  });
}

/**
 * The fields that a widget fills, as the page stands now.
 * @param {Element} widget
 * @param {FieldMap | string} fields
 * @returns {Field[]}
 */
export function findFields(widget, fields) {
  const scope = scopeOf(widget);
  const mapping = readMapping(fields, scope);
  const mappedRoles = mapping.map(([role]) => role);
  const mapped = mapping.flatMap(([role, element]) =>
    isControl(element) && isFillable(element) && !isSecret(element)
      ? [{ ...classify(element), element, role, declared: false }]
      : [],
  );
  const candidates = chooseAddress(withoutSender(candidatesIn(scope)), widget).filter(
    ({ element }) => !mapping.some(([, target]) => target === element),
  );
  const roles = settle(candidates, mappedRoles);
  const found = candidates.flatMap((candidate, index) => {
    const role = roles[index];
    return role && !mappedRoles.includes(role) ? [{ ...candidate, role }] : [];
  });
  // Where a token claims a role, a field that merely sounds like it is something else.
  const trusted = found.filter(
    ({ role, declared }) =>
      declared || role === "tel" || !found.some((other) => other.declared && other.role === role),
  );
  return [...mapped, ...trusted].map(
    ({ element, role, caption, declared, wording }, index, all) => {
      const rank = all.slice(0, index).filter((other) => other.role === role).length;
      return { element, role, slot: `${role} ${rank}`, caption, declared, wording };
    },
  );
}
