// Splits a recipient for forms that ask for a given and a family name.

import { fold } from "./text.js";

/** @param {string} list */
const setOf = (list) => new Set(list.split(/\s+/));

const TITLES = setOf(`mr mrs ms miss mx dr prof professor rev sir dame capt sgt ssg sfc spc pfc cpl
  lt col maj m mme mlle me monsieur madame mademoiselle docteur herr herrn frau familie famille
  med ing dipling`);
const JOINERS = setOf("and et und");
const SUFFIXES = setOf("jr sr ii iii iv phd md dds esq cpa rn obe mbe");
const PARTICLES = setOf(
  "van von vom zu zur de der den del della di da dos du des la le st mac al el",
);

export const CARE_OF = /^(?:c\/[o-]|c\.o\.|℅|care of|chez|bei|a\/s|aux bons soins de)[:\s]+/i;
const ATTENTION =
  /^(?:attn|attention|att|fao|f\.a\.o|z\.? ?hd?n?|zu händen|[àa] l['’]attention d[e'’])[.:\s]+/i;

/** @param {string} recipient */
export const withoutMarker = (recipient) => recipient.replace(CARE_OF, "").replace(ATTENTION, "");

/** @param {string} word */
const isCapitals = (word) => /\p{Lu}{2}/u.test(word) && word === word.toUpperCase();

/** @param {string} word */
const isQualification = (word) => /\p{Lu}.*\p{Lu}/u.test(word) && fold(word).length <= 5;

/** @param {string[]} names With no title. */
function familyRange(names) {
  const isSuffix = (/** @type {string} */ word) => SUFFIXES.has(fold(word));
  let last = names.length - 1;
  while (last > 1 && isSuffix(names[last])) last--;
  const comma = names.findIndex((word) => word.endsWith(","));
  // "Jane Doe, P.Eng., MBA"
  const isWholeName = comma > 0 && !isCapitals(names[0]) && !PARTICLES.has(fold(names[0]));
  if (isWholeName && names.slice(comma + 1).every(isQualification)) last = Math.min(last, comma);
  // "Doe, Jane"
  if (comma >= 0 && comma < last) return [0, comma + 1];
  // "DUPONT Marie", but not "JP Morgan"
  const capitals = names.slice(0, last + 1).map(isCapitals);
  const lower = capitals.indexOf(false);
  if (lower > 0 && names.slice(0, lower).join("").length > 2) return [0, lower];
  let start = last;
  if (lower === 0) while (start > 1 && capitals[start] && capitals[start - 1]) start--;
  while (start > 1 && PARTICLES.has(fold(names[start - 1]))) start--;
  return [start, names.length];
}

/** @param {string} recipient */
export function splitName(recipient) {
  const all = withoutMarker(recipient).split(" ");
  const isTitle = (/** @type {number} */ index) => {
    const word = fold(all[index]);
    const joinsTitles = index > 0 && (JOINERS.has(word) || all[index] === "&");
    return TITLES.has(word) || joinsTitles;
  };
  let count = 0;
  while (count < all.length - 1 && isTitle(count)) count++;
  const title = all.slice(0, count).join(" ");
  const names = all.slice(count);
  if (names.length === 1 && !title) return { title, given: names[0], family: "" };
  const [start, end] = title && PARTICLES.has(names[0]) ? [0, names.length] : familyRange(names);
  return {
    title,
    given: [...names.slice(0, start), ...names.slice(end)].join(" "),
    family: names.slice(start, end).join(" ").replace(/,$/, ""),
  };
}
