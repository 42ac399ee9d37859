// What a run's standing rests on: the model's checklist, the verifier's findings, and the evidence.

import { h } from '../dom.js';
import { isWeb } from '../tab.js';
import { capital, hostOf, sentence } from '../words.js';
import { dotted, icon, section } from './parts.js';

/** @import {Evidence, Finding, Run} from '../types.js' */

/** @type {Record<string, {icon: string, tone: string, label: string}>} */
const RESULTS = {
  met: { icon: 'check', tone: 'good', label: 'Met' },
  not_met: { icon: 'cross', tone: 'bad', label: 'Not met' },
  not_shown: { icon: 'question', tone: 'ask', label: 'Not shown' },
  not_asked: { icon: 'alert', tone: 'bad', label: 'You did not ask for this' },
};

/**
 * The list that ticks off while a run works. Findings take its place, and move into the result once there is one.
 * @param {Run} run
 */
export function progress(run) {
  if (run.findings?.length) return !run.ended && section('Checked so far', findings(run));
  if (!run.checklist?.length) return undefined;
  const items = run.checklist.map(({ text, done }) =>
    h(
      'li.step',
      { 'data-tone': 'quiet' },
      icon(done ? 'ticked' : 'unticked'),
      h('p', {}, capital(text), h('span.unseen', {}, done ? ' (ticked)' : ' (not ticked)')),
    ),
  );
  return section('The model’s checklist', h('ul.checklist', {}, items));
}

/**
 * A result's findings, each over the evidence that it cites, and then the rest of the evidence.
 * @param {Run} run
 */
export function grounds(run) {
  const cited = new Set(run.findings?.flatMap((f) => f.evidence ?? []));
  return [!!run.findings?.length && findings(run), ...run.evidence.filter((_, i) => !cited.has(i)).map(evidence)];
}

/** @param {Run} run */
function findings({ findings: all = [], evidence: given }) {
  // Evidence that bears on several things stands under the first.
  const citer = (/** @type {number} */ index) => all.find((f) => f.evidence?.includes(index));
  const items = all.map((f) =>
    finding(
      f,
      given.filter((_, i) => citer(i) === f),
    ),
  );
  return h('ul.findings', {}, items);
}

/** @param {Finding} finding @param {Evidence[]} cited */
function finding({ text, result, reason }, cited) {
  const { icon: name, tone, label } = RESULTS[result] ?? RESULTS.not_shown;
  const notes = dotted(result !== 'met' && label, reason && sentence(reason));
  return h(
    'li.step',
    { 'data-tone': tone },
    icon(name),
    h('p', {}, capital(text), result === 'met' && h('span.unseen', {}, ` (${label})`)),
    notes.length > 0 && h('p.hint', {}, notes),
    cited.map(evidence),
  );
}

/** The last part of a document's address. @param {string} url */
function fileOf(url) {
  const name = url.split(/[?#]/)[0].split('/').at(-1) || url;
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name');
}

/** @param {Evidence} evidence */
function evidence({ kind, fact, quote, url, link, place }) {
  const source =
    isWeb(link) && h('a', { href: link, target: '_blank', rel: 'noreferrer' }, `See it on ${hostOf(url)}`, icon('out'));
  const weak = kind === 'picture';
  return h(
    weak ? 'figure.quote.weak' : 'figure.quote',
    {},
    kind ? h('p', {}, sentence(fact ?? '')) : h('blockquote', {}, quote),
    !!place && h('p.hint', {}, sentence(`${place} of ${fileOf(url)}`)),
    weak ? h('figcaption.hint', {}, 'Seen in a picture: the weakest evidence') : source && h('figcaption', {}, source),
  );
}
