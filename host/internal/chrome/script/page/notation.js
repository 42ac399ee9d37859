// How text is written down where its look carries meaning: raised, struck out, or left out.

/** Stands on a line of its own where lines are left out. The host writes the same. */
export const GAP = '[…]';
/** Comes before raised digits, until the line is finished. */
export const RAISED = '\uE001';
/** Comes before and after text that is struck out. */
export const STRUCK = '~~';
/** Fills a column that the cell before it reaches into. */
export const SPANNED = '←';

const MONEY = String.raw`(?:\p{Sc}|\b[A-Z]{3}\b|\bkr\b|zł)`;
const WHOLE = String.raw`\d{1,3}(?:[.,' ]\d{3})+|\d+`;
const CENTS = String.raw`(${WHOLE})([.,]?)${RAISED}(\d\d)(?!\d)`;
const PRICE = new RegExp(`(?<=${MONEY} ?)${CENTS}|(?<![\\d.,])${CENTS}(?= ?${MONEY})`, 'gu');

/** Writes the raised cents of a price as decimals, and any other raised digits after a caret. @param {string} text */
export function withRaisedDigits(text) {
  if (!text.includes(RAISED)) return text;
  return text
    .replace(PRICE, (_, ...groups) => {
      const [whole, mark, cents] = groups[0] ? groups.slice(0, 3) : groups.slice(3, 6);
      return whole + (mark || (whole.includes('.') ? ',' : '.')) + cents;
    })
    .replaceAll(RAISED, '^');
}

/** @param {'image' | 'icon'} kind @param {string} name */
export function pictured(kind, name) {
  return `[${kind}: ${name.replaceAll(']', ')')}]`;
}

/** Drops each picture whose name the text beside it says again, as with a portrait and its caption. @param {string} text */
export function withoutRepeatedPictures(text) {
  if (!text.includes('[image: ')) return text;
  const pictures = /\[image: ([^\]]*)\] ?/g;
  const words = ` ${text.replace(pictures, ' ').toLowerCase()} `;
  return text.replace(pictures, (whole, name) => (words.includes(` ${name.toLowerCase()} `) ? '' : whole)).trim();
}
