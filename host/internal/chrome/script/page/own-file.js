// Fetches and saves the file that a document shows in place of a page, such as a PDF, and keeps a download in its tab.

import { closest, Refusal } from './nodes.js';

/** @param {Blob} blob @returns {Promise<string>} */
function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** Gets the file from the browser's cache, or else from the site. @param {number} most bytes @param {number} limit ms */
export async function fetchOwnFile(most, limit) {
  const gone = new Refusal('unsuitable', 'it was open before errand came, and the site does not give it again');
  const tooLarge = new Refusal('unsuitable', `it is larger than the limit of ${most >> 20} MiB`);
  try {
    const answer = await fetch(location.href, { cache: 'force-cache', signal: AbortSignal.timeout(limit) });
    if (!answer.ok || answer.headers.get('content-type')?.includes('html')) throw gone;
    if (Number(answer.headers.get('content-length')) > most) throw tooLarge;
    const blob = await answer.blob();
    if (blob.size > most) throw tooLarge;
    return { data: await inBase64(blob), disposition: answer.headers.get('content-disposition') };
  } catch (error) {
    throw error === tooLarge ? error : gone;
  }
}

/** Has the browser save the file: the copy that is given in base64, or else what its address gives. @param {string | null} copy @param {string} name */
export function saveOwnFile(copy, name) {
  const link = /** @type {HTMLAnchorElement} */ (document.createElementNS('http://www.w3.org/1999/xhtml', 'a'));
  link.href = location.href;
  link.download = name;
  if (copy) {
    const bytes = Uint8Array.from(atob(copy), (char) => char.charCodeAt(0));
    link.href = URL.createObjectURL(new Blob([bytes], { type: document.contentType }));
  }
  link.click();
}

/** @type {Attr | null | undefined} */
let retargeted;

/** Has the link or form of a control in the top frame open in this tab, until restoreTarget. @param {Element} el */
export function keepInTab(el) {
  const opener = closest(el, 'a[href]') ?? Reflect.get(el, 'form');
  const target = opener instanceof Element && Element.prototype.getAttributeNode.call(opener, 'target');
  if (!target || window !== top || target.value !== '_blank') return;
  retargeted = target;
  target.value = '_self';
}

export function restoreTarget() {
  if (retargeted) retargeted.value = '_blank';
  retargeted = undefined;
}
