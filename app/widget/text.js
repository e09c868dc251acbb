/**
 * Lower case with no accents, and one space between words: the form in which names are compared.
 * @param {string} text
 */
export function words(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/**
 * Letters and digits alone, so that `N.Y.` equals `ny`.
 * @param {string} text
 */
export const fold = (text) => words(text).replaceAll(" ", "");

/** @param {string} text */
export const oneLine = (text) => text.replace(/\s+/g, " ").trim();
