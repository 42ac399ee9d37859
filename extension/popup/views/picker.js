// Where the person gives a page one file: by choosing it or dropping it.

import { h } from '../dom.js';
import { base64 } from '../files.js';
import { enter, update } from '../store.js';
import { inToolbar } from '../surface.js';
import { button } from './parts.js';

/** @typedef {{name: string, content: string}} Picked its content is in base64 */

/** The host has the exact limits. This one keeps a wrong file from being read at all. */
const MAX_MB = 4;

/**
 * Turns to a page that takes a file. The toolbar's popup closes with the system's file dialog, and
 * when a drag begins elsewhere, so from there the page opens in a window of its own.
 * @param {{name: string, id?: string}} page
 */
export async function enterForFile({ name, id = '' }) {
  if (!inToolbar()) return enter({ name, id });
  const url = `/popup/popup.html?${new URLSearchParams({ page: name, id })}`;
  await chrome.windows.create({ url, type: 'popup', width: 420, height: 640 });
  window.close();
}

/** The page that this window was opened for, if enterForFile opened it. */
export function pageForFile() {
  const { page, id } = Object.fromEntries(new URLSearchParams(location.search));
  return ['import', 'list'].includes(page) ? { name: page, id } : undefined;
}

/**
 * @param {string} label of the button
 * @param {string} accept the extensions to offer
 * @param {string | undefined} name of the file that has been picked
 * @param {(file: Picked) => unknown} onPick
 */
export function picker(label, accept, name, onPick) {
  /** @param {File} [file] */
  const take = async (file) => {
    if (!file) return;
    try {
      if (file.size > MAX_MB << 20) throw new Error(`“${file.name}” is too large for this: it is over ${MAX_MB} MB`);
      await onPick({ name: file.name, content: await base64(file) });
    } catch (error) {
      update({ error: /** @type {Error} */ (error).message });
    }
  };
  /** @param {Event & {target: HTMLInputElement}} event */
  const onchange = async ({ target }) => {
    await take(target.files?.[0]);
    target.value = ''; // the same file may be picked again, once it is mended
  };
  /** @param {DragEvent} event */
  const ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  return h(
    'div.picker',
    { ondragover: (event) => event.preventDefault(), ondrop },
    button('plain', { onclick: () => document.getElementById('file')?.click() }, label),
    h('p.hint', { 'aria-live': 'polite' }, name ?? 'or drop it here'),
    h('input', { id: 'file', type: 'file', accept, hidden: true, onchange }),
  );
}
