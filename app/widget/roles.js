// What a control is for: by its autocomplete token, or else by its label and name, in English,
// French and German.

import { captionsOf, isSelect, withHosts } from "./controls.js";
import { words } from "./text.js";

/** @import { Control } from "./controls.js" */
/** @import { FieldRole } from "../widget.js" */

/**
 * A role, or one that the rest of the form settles: a `line` takes the next line number, a `suburb`
 * is the city unless there is one, and a `surname` is the whole name unless there is a given name.
 * @typedef {FieldRole | "line" | "suburb" | "surname"} Guess
 */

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

/** @type {Record<string, FieldRole>} */
const TOKEN_ALIASES = { "tel-national": "tel", "address-level4": "address-level3" };

/** @param {string} alternatives Whole words; a space also matches no space. */
const anyOf = (alternatives) =>
  new RegExp(`(?:^| )(?:${alternatives.replace(/\n\s*/g, "").replaceAll(" ", " ?")})(?= |$)`);

const OTHER_TOKEN = /^(?:bday|transaction|tel-|username|nickname|organization-title|url|sex|impp)/;
const SECRET_TOKEN = /^(?:cc-|one-time-code)/;
const SECRET = anyOf(`card|card (?:holder|number|name|owner)\\w*|credit card\\w*|name on card|cc|
  cc (?:name|num\\w*|exp\\w*|zip)|cvv|cvc|csc|iban|bic|carte|titulaire|\\w*karte|karten\\w+|
  kontoinhaber|account holder|password|passwd|pwd|passwort|mot de passe`);
const NOT_ADDRESS = anyOf(`coupon|promo\\w*|voucher|discount|gift|gutschein\\w*|vat|tax|tva|siret|
  siren|abn|ust\\w*|captcha|honeypot|user name|login|nick name|alias|fax|telefax|telecopie|
  confirm\\w*|repeat|retype|re enter|wiederhol\\w*|bestatig\\w*|birth\\w*|naissance|geburts\\w*|
  notes?|comments?|commentaires?|message|instructions?|bemerkung\\w*|newsletter|subscribe|website|
  url|ip|wallet|job|product|maiden|nationality|citizenship|passport|licen[cs]e|time zone|
  (?:access|door|gate|security) code|digicode|address (?:name|title|label|type|book)|
  (?:nom|titre) de l adresse`);
const SEARCH = anyOf("search|q|query|lookup|finder|recherche\\w*|suche");

const UNIT = "apt|apartment|suite|ste|unit|flat|floor|appartement|appt?|etage|wohnung|stockwerk";
const STREET = "street|\\w*strasse|str|rue|voie|road|thoroughfare";
const ADDRESS = "add?ress?e?|addr?|anschrift|(?:liefer|rechnungs)(?:adresse|anschrift)";
const NUMBER = "number|num|numero|no|nr|n";

/**
 * The first that matches wins, so the specific come before the general.
 * @type {[Guess, RegExp][]}
 */
const PATTERNS = [
  ["email", anyOf("e mail\\w*|courriel|mail$|mel")],
  ["tel-country-code", anyOf("(?:dial\\w*|calling) code|phone (?:country|prefix)|indicatif")],
  ["zip4", anyOf("zip 4|plus (?:4|four)|zip ext\\w*")],
  ["tel-extension", anyOf("ext|extension|durchwahl")],
  ["tel", anyOf("\\w*phone\\w*|tel|telefon\\w*|mobil\\w*|cell|portable|handy\\w*|contact number")],
  ["care-of", anyOf("^c o$|^care of$|^attn$|^attention$|^z hd$")],
  ["line", anyOf(`line \\d|ligne \\d|(?:${ADDRESS}|street) [1-4]$|\\w*zusatz\\w*|complement|
    adresszeile|additional address|address continued|(?:${UNIT})\\s.*(?:etc|building|batiment)|
    batiment\\s.*(?:${UNIT})`)],
  ["line", anyOf(`(?:${STREET}) (?:name )?(?:and|und|u|et|mit|with)\\s.*|
    (?:${NUMBER}) (?:and|et)\\s.*(?:${STREET})|\\w*strasse (?:haus)?(?:nummer|nr)|
    house (?:${NUMBER}) street.*|street house (?:${NUMBER})|street address|
    (?:${STREET}|${ADDRESS}) (?:or|oder|ou)\\s.*`)],
  ["house-number", anyOf(`(?:house|street|building|civic|door|haus|property) (?:${NUMBER}|nummer)|
    house name (?:or )?(?:${NUMBER})|(?:${NUMBER}) (?:de (?:la )?)?(?:rue|voie|civique)|hnr|
    ^house$`)],
  ["unit", anyOf(UNIT)],
  ["po-box", anyOf("p o box|post office box|postfach|boite postale|case postale|bp")],
  ["building", anyOf("building|house name|property name|batiment|immeuble|residence$|gebaude")],
  ["organization", anyOf(`company\\w*|organi[sz]ation|org|business|firma?|firmenname|unternehmen|
    societe|entreprise|raison sociale|compagnie`)],
  ["postal-code", anyOf(`zip|zip code|post code|postal|postal code|code postal|cp|plz|
    postleitzahl|pcode`)],
  ["address-level3", anyOf(`neighbou?rhood|ortsteil|stadtteil|lieu dit|quartier|urbanizacion|
    dependent locality|sub locality`)],
  ["address-level2", anyOf("city|post town|ville|commune|\\w*stadt|ort|wohnort|municipality")],
  ["suburb", anyOf("town|suburb|locality|localite|village")],
  ["address-level1", anyOf("state|states|province|prov|territory|bundesland|etat|zone|canton")],
  ["country", anyOf("country|pays|land")],
  ["address-level1", anyOf("region|administrative area")],
  ["county", anyOf("county|departement|landkreis|district")],
  ["line", anyOf(STREET)],
  ["name", anyOf(`full name|nom complet|vollstandiger name|first (?:name )?(?:and )?last|
    vor (?:name )?(?:und )?nachname|nom (?:et )?prenom|prenom (?:et )?nom`)],
  ["additional-name", anyOf("middle|mname")],
  ["given-name", anyOf("first name|given names?|f name|forenames?|prenom|vorname|first$")],
  ["family-name", anyOf(`last name|family name|l name|surname|nachname|familienname|
    nom de famille|last$`)],
  ["honorific-prefix", anyOf("salutation|anrede|civilite|honorific|^title$|^titel$|name prefix")],
]; // prettier-ignore

/**
 * Words that many fields share: `Address` may caption a city, and `name` may be the company's.
 * @type {[Guess, RegExp][]}
 */
const VAGUE_PATTERNS = [
  ["surname", anyOf(`^(?:(?:your|votre|ihr|contact|customer|recipient|receiver|order|s|
    ${ADDRESS}|checkout|attributes|form) )*(?:name|nom)$|recipient$|destinataire|empfanger`)],
  ["house-number", anyOf(`^(?:(?:${ADDRESS}) )?(?:${NUMBER}|nummer)$`)],
  ["line", anyOf(`(?:${ADDRESS})(?: 0| line| postale)?$`)],
]; // prettier-ignore

const MODES = {
  shipping: "shipping|ship|delivery|livraison|liefer\\w*|versand\\w*",
  billing: "billing|bill|invoice|facturation|rechnung\\w*",
};
const [SHIPPING, BILLING] = Object.values(MODES).map(anyOf);
const NOISE = new RegExp(
  `\\b(?:(?:shipping|billing|delivery|ship|bill)(?: ?to)?|txt|ddl)(?=[a-z]{3}|\\b)|` +
    `\\b(?:input|field|optional|required|facultatif|optionnel|obligatoire|de livraison|de facturation)\\b`,
  "g",
);
const SELECT_ROLES = /^(?:country|address-level|county|suburb|honorific|tel-country)/;

const WORD_BREAK = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)/g;

/** @param {string} name Such as `billingAddress[zipCode]` or `address1`. */
const nameWords = (name) => words(name.replace(WORD_BREAK, " "));

/** @param {string} text */
const denoise = (text) => words(text.replace(NOISE, " "));

/**
 * @param {[Guess, RegExp][]} patterns
 * @param {string} text
 */
const firstMatch = (patterns, text) => patterns.find(([, pattern]) => pattern.test(text))?.[0];

/** @param {string} text Such as `PLZ / Ort`, which may caption one control or the first of two. */
function namesCityAndPostcode(text) {
  const roles = PATTERNS.filter(([, pattern]) => pattern.test(text)).map(([role]) => role);
  return roles.includes("postal-code") && roles.includes("address-level2");
}

/** @param {string[]} texts The most telling first. */
function guessFromTexts(texts) {
  const single = texts.filter((text) => !namesCityAndPostcode(text));
  const specific = single.map((text) => firstMatch(PATTERNS, text)).find(Boolean);
  if (specific) return specific;
  if (single.length < texts.length) return "city-line";
  return texts.map((text) => firstMatch(VAGUE_PATTERNS, text)).find(Boolean);
}

/**
 * Tokens have no word for a house number, a unit or a county, so shops use the nearest one, and
 * the first administrative level of Britain is its county to some and its post town to others.
 * @param {FieldRole} token
 * @param {Guess | undefined} guess
 * @returns {Guess}
 */
function refine(token, guess) {
  if (/^(?:address-line|street-address)/.test(token) && guess === "house-number") return guess;
  if (token === "address-level1" && (guess === "address-level2" || guess === "county"))
    return guess;
  if (/^address-level[12]/.test(token) && guess === "suburb") return guess;
  if (token === "address-level2" && guess === "address-level3") return guess;
  return token;
}

/** @param {Control} control */
function describe(control) {
  const { label, placeholder, nearby } = captionsOf(control);
  const paths = withHosts(control)
    .slice(0, 2)
    .flatMap((element) => ["name", "formcontrolname", "id"].map((key) => element.getAttribute(key)))
    .filter((name) => name !== null);
  // In `order[address][zip]` the last key says what the field is, and the rest whose.
  const leaves = paths.map((path) => path.split(/[[.$](?=[a-z])/i).at(-1) ?? path);
  const names = [...leaves, ...paths].map(nameWords);
  const tokens = (control.getAttribute("autocomplete") ?? "").toLowerCase().split(/\s+/);
  const caption = (label || nearby || placeholder || control.name).replace(/[\s*:]+$/, "");
  const hints = [nearby, placeholder].map(words);
  // `shipping_address_name` is the recipient, though a label `Address name` is not.
  const ownNames = leaves.map((leaf) => nameWords(leaf).replace(/address (?=name)/, ""));
  const own = [words(label) || hints.join(" "), ...ownNames];
  return { caption, label: words(label), names, tokens, hints, own };
}

/**
 * Whether it is a card or password field, which not even a mapping may fill.
 * @param {Control} control
 */
export function isSecret(control) {
  const { label, names, tokens, hints } = describe(control);
  if (tokens.some((token) => SECRET_TOKEN.test(token))) return true;
  return [label, ...names, ...hints].some((text) => SECRET.test(text));
}

/**
 * @param {Control} control
 * @returns {{ guess?: Guess, caption: string, mode: string, section: string, declared: boolean,
 *   wantsUnit: boolean }} `declared` is whether an autocomplete token gave the role.
 */
export function classify(control) {
  const { caption, label, names, tokens, hints, own } = describe(control);
  const texts = [label, ...names, ...hints].map(denoise).filter(Boolean);
  const token = tokens
    .map((name) => TOKEN_ROLES.find((role) => role === name) ?? TOKEN_ALIASES[name])
    .find((role) => typeof role === "string");

  let guess = guessFromTexts(texts);
  // `Apartment` on a field named `address2` is a second line, which takes a building too.
  if (guess === "unit" && texts.some((text) => /(?:address|line|street) ?[1-3]$/.test(text))) {
    guess = "line";
  }
  // `Straße / Nr.` may caption the number as well as the street.
  if (guess === "line" && names.some((name) => firstMatch(PATTERNS, name) === "house-number")) {
    guess = "house-number";
  }
  if (token) guess = refine(token, guess);
  else if (tokens.some((name) => OTHER_TOKEN.test(name))) guess = undefined;
  else if (own.some((text) => NOT_ADDRESS.test(text))) guess = undefined;
  else if (control.type === "email") guess = "email";
  else if (guess === "line" && own.some((text) => SEARCH.test(text))) guess = undefined;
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
    wantsUnit: texts.some((text) => anyOf(UNIT).test(text)),
  };
}
