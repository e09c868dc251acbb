// Countries and their regions, by code or by name, and the options of a select that stand for them.

import { ALPHA3, COUNTRIES } from "./regions.js";
import { fold } from "./text.js";

const LANGUAGES = ["en", "fr", "de", "es", "it", "nl", "pt"];
const BRITISH_NATIONS = ["ENG", "SCT", "WLS", "NIR"];

/**
 * A name folded, and as it is typed without umlauts.
 * @param {string} name
 */
const spellings = (name) => [fold(name), fold(name.normalize("NFD").replaceAll("\u0308", "e"))];

/** @type {Map<string, Map<string, string>>} */
const countriesByLanguage = new Map();

/** @param {string} language */
function countriesIn(language) {
  let codes = countriesByLanguage.get(language);
  if (codes) return codes;
  countriesByLanguage.set(language, (codes = new Map()));
  for (const code of Object.values(ALPHA3)) {
    for (const name of [countryName(code, language), ...(COUNTRIES[code]?.names ?? [])]) {
      for (const spelling of spellings(name)) codes.set(spelling, code);
    }
  }
  return codes;
}

/** @type {Map<string, Intl.DisplayNames>} */
const displayNames = new Map();

/**
 * @param {string} code
 * @param {string} language
 */
export function countryName(code, language) {
  const names = displayNames.get(language) ?? new Intl.DisplayNames([language], { type: "region" });
  displayNames.set(language, names);
  return names.of(code) ?? code;
}

/** @param {string} code */
export const alpha3Of = (code) => Object.keys(ALPHA3).find((key) => ALPHA3[key] === code) ?? code;

/**
 * The ISO code for a country's code or name.
 * @param {string} text
 * @param {string} language The page's.
 */
export function countryCode(text, language) {
  const key = fold(text);
  const upper = key.toUpperCase();
  if (!key) return undefined;
  if (Object.hasOwn(ALPHA3, upper)) return ALPHA3[upper];
  if (Object.values(ALPHA3).includes(upper)) return upper;
  for (const candidate of [language, ...LANGUAGES]) {
    const code = countriesIn(candidate).get(key);
    if (code) return code;
  }
  return undefined;
}

/** @param {string} text */
export const isBritishNation = (text) => BRITISH_NATIONS.includes(exactRegion(text, "GB") ?? "");

/**
 * @param {string} postcode
 * @param {string} country
 */
export function isPostcodeOf(postcode, country) {
  const pattern = COUNTRIES[country]?.postcode;
  const forms = [postcode, fold(postcode), postcode.replace(/^[DF][- ]+/i, "")];
  return Boolean(pattern) && forms.some((form) => new RegExp(`^(?:${pattern})$`, "i").test(form));
}

/** @type {Map<string, Map<string, string>>} */
const regionsByCountry = new Map();

/** @param {string} country */
function regionsIn(country) {
  let codes = regionsByCountry.get(country);
  if (codes) return codes;
  regionsByCountry.set(country, (codes = new Map()));
  for (const [code, names] of Object.entries(COUNTRIES[country]?.regions ?? {})) {
    for (const name of [code, country + code, ...names]) {
      for (const spelling of spellings(name)) codes.set(spelling, code);
    }
  }
  return codes;
}

/**
 * @param {string} text
 * @param {string} country
 */
export const exactRegion = (text, country) => regionsIn(country).get(fold(text));

/** @param {string} text */
export const countriesWithRegion = (text) =>
  Object.keys(COUNTRIES).filter((country) => exactRegion(text, country));

/**
 * A region by its code, its name, or a short form that fits no other: `Mass.`, `Fla.`, `NRW`.
 * @param {string} text
 * @param {string} country
 */
export function findRegion(text, country) {
  const key = fold(text);
  const described = (/** @type {string} */ code, /** @type {boolean} */ sure) => ({
    code,
    names: COUNTRIES[country].regions[code],
    sure,
  });
  const exact = exactRegion(text, country);
  if (exact) return described(exact, true);
  if (key.length < 2 || key.length > 30) return undefined;
  // In a folded name, each gap ends at the next letter wanted, so the match never backtracks.
  const letters = [...key];
  const spread = letters.map((letter, index) => (index ? `[^${letter}]*${letter}` : letter));
  for (const source of key.length > 2 ? [key, spread.join("")] : [key]) {
    const pattern = new RegExp(`^${source}`, "u");
    const matches = [...regionsIn(country)].filter(([name]) => pattern.test(name));
    const codes = new Set(matches.map(([, code]) => code));
    if (codes.size === 1) return described(matches[0][1], source === key && key.length > 2);
    if (codes.size) break;
  }
  return undefined;
}

/**
 * An option's text, then its pieces: `Oregon (OR)` and `69 - Rhône` name a place twice.
 * @param {HTMLOptionElement} option
 */
const namesOf = ({ text }) =>
  [text, text.replace(/\(.*?\)/g, ""), ...text.split(/[()/,:|]| [-–—] /)].filter(fold);

/** @param {HTMLSelectElement} select */
const optionsOf = (select) =>
  [...select.options].filter((option) => option.value && !option.matches(":disabled"));

/**
 * The option whose text, or else whose value, is the given text.
 * @param {HTMLSelectElement} select
 * @param {string} text
 */
export function optionNamed(select, text) {
  const key = fold(text);
  const options = optionsOf(select);
  return (
    options.find((option) => fold(option.text) === key) ??
    options.find((option) => namesOf(option).some((name) => fold(name) === key))
  );
}

/**
 * The option for a code. Text outranks a value, which may be a row's id or another scheme's code.
 * @param {HTMLOptionElement[]} options
 * @param {string} code
 * @param {(text: string) => string | undefined} codeOf
 * @param {(option: HTMLOptionElement) => boolean} isOtherPlace
 */
function optionFor(options, code, codeOf, isOtherPlace) {
  const named = (/** @type {HTMLOptionElement} */ option) =>
    namesOf(option).map(codeOf).find(Boolean);
  return (
    options.find((option) => codeOf(option.text) === code) ??
    options.find((option) => codeOf(option.value) === code && named(option) === code) ??
    options.find((option) => named(option) === code) ??
    options.find(
      (option) => codeOf(option.value) === code && !named(option) && !isOtherPlace(option),
    )
  );
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} code
 * @param {string} language
 */
export function countryOption(select, code, language) {
  const codeOf = (/** @type {string} */ text) => countryCode(text, language);
  const options = optionsOf(select);
  // Most selects agree in code and name, which spares looking up every option's name.
  return (
    options.find((option) => option.value === code && codeOf(option.text) === code) ??
    optionFor(options, code, codeOf, () => false)
  );
}

/**
 * The option for a dialling code. Many countries share `+1`, so the address's own comes first.
 * @param {HTMLSelectElement} select
 * @param {string} code
 * @param {string | undefined} country
 * @param {string} language
 */
export function diallingOption(select, code, country, language) {
  const options = optionsOf(select).filter(({ text }) => text.match(/\d+/)?.[0] === fold(code));
  const isOwn = (/** @type {HTMLOptionElement} */ { text, value }) =>
    [text.replace(/[\d+]/g, ""), value].some((name) => countryCode(name, language) === country);
  return options.find(isOwn) ?? options[0];
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} code
 * @param {string} country
 * @param {string} language
 */
export function regionOption(select, code, country, language) {
  // One list may hold several countries' regions, and WA is in both the US and Australia.
  const options = optionsOf(select).filter(({ parentElement: group }) => {
    const owner = group instanceof HTMLOptGroupElement && countryCode(group.label, language);
    return !owner || owner === country;
  });
  return optionFor(
    options,
    code,
    (text) => exactRegion(text, country),
    (option) => /^\d+$/.test(option.value) || countriesWithRegion(option.text).length > 0,
  );
}
