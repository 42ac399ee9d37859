// Shows the report of the run that the address names. The report quotes pages, so it is
// drawn in a sandboxed frame, which has none of the extension's powers.

import { h, patch } from './dom.js';
import { call, connect } from './host.js';
import { sentence } from './words.js';

const run = new URLSearchParams(location.search).get('run');
let shown = false;

/** @param {string} html */
function show(html) {
  shown = true;
  const file = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
  /** @param {Event & {target: HTMLIFrameElement}} event */
  const fill = ({ target }) => target.contentWindow?.postMessage(html, '*');
  draw(
    [
      h('p.hint', {}, 'It has pictures of your signed-in pages, so read it before you share it.'),
      h('a', { href: file, download: `errand-${run}.html` }, 'Save as a file'),
    ],
    h('iframe', { title: 'The report', src: 'sandbox.html', onload: fill }),
  );
}

/** @param {import('./dom.js').Child[]} bar @param {import('./dom.js').Child} body */
function draw(bar, body) {
  patch(document.body, [h('header', {}, h('h1', {}, 'Report'), bar), h('main', {}, body)]);
}

/** @param {string} problem */
const fail = (problem) => draw([], h('p.note', { role: 'alert', 'data-tone': 'bad' }, sentence(problem)));

connect(({ link }) => {
  if (shown || !link || link.status === 'connecting') return;
  if (link.status !== 'connected') return fail('errand is not connected. Its popup says why.');
  call('popup.report', { run }).then(show, (error) => fail(error.message));
});
