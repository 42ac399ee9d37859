// The files that go with the next task. The host has a copy of each from the moment that it is attached.

import { h } from '../dom.js';
import { draft } from '../draft.js';
import { base64 } from '../files.js';
import { act, app, update } from '../store.js';
import { inToolbar, openPanel } from '../surface.js';
import { button, icon, iconButton } from './parts.js';

const MAX_MB = 25;

export const attached = draft('attached', /** @type {{id: string, name: string}[]} */ ([]));

/** Whether the person pressed Attach in the toolbar's popup, and has yet to choose a file. */
const wanted = draft('attach-wanted', false);

export function attachButton() {
  /** @param {Event & {target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    attach([...(target.files ?? [])]);
    target.value = '';
  };
  return [
    iconButton(app.busy.has('popup.attach') ? 'spinner' : 'clip', 'Attach a file', choose),
    h('input', { id: 'attach', type: 'file', multiple: true, hidden: true, onchange }),
  ];
}

/** The toolbar's popup closes along with the file dialog, so files are chosen in the side panel. */
function choose() {
  wanted.write(inToolbar());
  if (inToolbar()) return openPanel();
  document.getElementById('attach')?.click();
  update();
}

/** The listeners with which an element takes files that are dropped or pasted on it. */
export const takesFiles = {
  /** @param {DragEvent} event */
  ondragover: (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  },
  /** @param {DragEvent} event */
  ondrop: (event) => take(event, event.dataTransfer),
  // A spreadsheet's cells come with a picture of themselves, and are meant as text.
  /** @param {ClipboardEvent} event */
  onpaste: (event) => void (event.clipboardData?.getData('text/plain') || take(event, event.clipboardData)),
};

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  if (!data?.files.length) return;
  event.preventDefault();
  attach([...data.files]);
}

export function attachedRows() {
  const rows = attached.read().map(({ id, name }) =>
    h(
      'div.place.file',
      { key: id },
      icon('clip'),
      h('span.row-title', {}, name),
      iconButton('cross', `Remove ${name}`, () => detach(id)),
    ),
  );
  const asks = wanted.read() && !inToolbar();
  return [...rows, asks && h('div.place', {}, icon('clip'), button('link', { onclick: choose }, 'Choose the file'))];
}

/** Files are attached one at a time, and a task waits for them. */
export let attaching = Promise.resolve();

/** @param {File[]} files */
function attach(files) {
  wanted.clear();
  attaching = attaching.then(() => sendAll(files)).catch((error) => update({ error: error.message }));
}

/** @param {File[]} files */
async function sendAll(files) {
  for (const file of files) {
    const { name, size } = file;
    if (size > MAX_MB << 20) throw new Error(`“${name}” is larger than the limit of ${MAX_MB} MB`);
    await act('popup.attach', { name, data: await base64(file) }, ({ id }) =>
      attached.write([...attached.read(), { id, name }]),
    );
    if (app.error) return;
  }
}

/** @param {string} id */
function detach(id) {
  act('popup.detach', { id }, () => attached.write(attached.read().filter((file) => file.id !== id)));
}
