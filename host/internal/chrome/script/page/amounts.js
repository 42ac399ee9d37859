// Sums of money in a text: a number beside a currency's sign, or a number with cents beside a short word that is no unit.

// The host puts in the signs that errand/internal/money knows.
const CURRENCY_SIGNS = 'CURRENCY_SIGNS_HERE';
const SPELLED = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}]`;
const NUMBER = String.raw`\p{Nd}(?:[\p{Nd}.,'’\u00a0\u202f ]{0,24}\p{Nd})?(?:[.,][-–])?`;
const WITH_CENTS = String.raw`\d[\d.,'’\u00a0\u202f ]{0,24}[.,]\d\d`;
const MEASURE =
  '(?:[kKMGT]i?[bB]|[kmc]?[gmlLs]|[kM]?Wh?|[kMG]Hz|lbs?|oz|in|ft|mi|hr?s?|min|sec|[aApP][mM]|Uhr|px|pt|[xXvVkKM]|UTC|GMT)';
const SHORT_WORD = String.raw`(?!${MEASURE}(?!\p{L}))\p{L}{1,3}\.?`;
const AMOUNT = new RegExp(
  [
    String.raw`(?!R\s?\d(?![\d.,]))(?:(?<!${SPELLED})(?:${CURRENCY_SIGNS})\.?|\p{Sc})[^\S\n]?${NUMBER}`,
    // In "1 RM 240" the sign may belong to either number.
    String.raw`${NUMBER}[^\S\n]?(?:${CURRENCY_SIGNS})(?!${SPELLED}|\d)(?: ${NUMBER})?`,
    String.raw`(?<![\d.,])${WITH_CENTS}[^\S\n]${SHORT_WORD}$`,
    String.raw`(?<=^|: )${SHORT_WORD}[^\S\n]?${WITH_CENTS}$`,
  ].join('|'),
  'gmu',
);

/** @param {string} text @returns {string[]} */
export function amountsIn(text) {
  return text.match(AMOUNT) ?? [];
}
