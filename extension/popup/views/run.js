// The page of one run: what it is doing, what it needs, and how it ended.

import { h } from '../dom.js';
import { call } from '../host.js';
import { act, app, enter, findRun, go, showRun } from '../store.js';
import { capital, chooserName, count, duration, hostOf, refusalOf, sentence, standing } from '../words.js';
import { pauseCard } from './cards.js';
import { dataTable, foldedForTable, listProgress, routineLink } from './chore.js';
import { followUp } from './followup.js';
import { grounds, progress } from './grounds.js';
import { openReport, openRun } from './history.js';
import { button, dotted, icon, section, withCode } from './parts.js';
import { enterForFile } from './picker.js';
import { noModelAdvice, pinAdvice } from './welcome.js';

/** @import {Run, Step} from '../types.js' */

/** @type {Record<string, {icon: string, tone: string, label: string}>} */
const OUTCOMES = {
  confirmed: { icon: 'check', tone: 'good', label: 'Done' },
  refused: { icon: 'cross', tone: 'quiet', label: 'Not done' },
  withheld: { icon: 'shield', tone: 'quiet', label: 'Not sent' },
  asked: { icon: 'question', tone: 'quiet', label: 'Handed to you' },
  unconfirmed: { icon: 'alert', tone: 'ask', label: 'Sent, but not confirmed' },
};

/** @param {Run} run */
export function runPage(run) {
  const working = !run.ended && !run.pause;
  return [
    task(run),
    !run.ended && listProgress(run),
    run.pause && pauseCard(run, run.pause),
    run.pause?.need === 'value' && run.chooser === 'built-in' && modelAdvice(run),
    run.ended && result(run),
    dataTable(run),
    run.ended && run.steps.length > 0 && !run.list && followUp(run),
    run.ended && routineLink(run),
    progress(run),
    (working || run.steps.length > 0) &&
      section(
        'Steps',
        h(
          'ol.steps',
          {},
          run.steps.map(step),
          working && h('li.step.next', { 'data-tone': 'busy' }, icon('spinner'), h('p', {}, doing(run))),
        ),
      ),
    run.ended &&
      !run.list &&
      run.steps.length > 0 &&
      h('p', {}, button('link', { onclick: () => openReport(run.id) }, 'Open report')),
    !run.ended && pinAdvice(),
  ];
}

/** @param {Run} run */
function task({ task, start, files = [], after, scheduled }) {
  const earlier = after && button('link', { onclick: () => openRun(after) }, findRun(after)?.task ?? 'an earlier task');
  return h(
    'div.task',
    {},
    earlier && h('p.hint.after', {}, 'After', earlier),
    h('p.task-text', {}, task),
    h('p.hint', {}, dotted(scheduled && 'Scheduled', hostOf(start), ...files)),
  );
}

/**
 * The bar under the page, which keeps Stop in reach however long the run is.
 * @param {Run} run
 */
export function runFooter(run) {
  const spent =
    run.ended && run.steps.length > 0 && `${count(run.steps.length, 'step')} in ${duration(run.started, run.ended)}`;
  return h(
    'footer',
    {},
    h('p.hint', {}, h('span', {}, chooserName(run.chooser)), spent && h('span', {}, spent)),
    run.ended
      ? [
          button('plain', { key: 'again', onclick: () => runAgain(run) }, icon('again'), 'Run again'),
          button('primary', { onclick: () => newTask(run) }, 'New task'),
        ]
      : button('plain', { id: 'stop', onclick: () => act('run.stop', { run: run.id }) }, icon('stop'), 'Stop'),
  );
}

/** @param {Run} run */
function newTask(run) {
  go({ name: 'home' });
  // If this fails, the tab that waits for a follow-up closes by itself a little later.
  call('popup.leave', { run: run.id }).catch(console.debug);
}

/**
 * Starts the task anew where it started before. It borrows no tab: consent to that was for one run.
 * @param {Run} run
 */
export function runAgain(run) {
  if (run.list) return enterForFile({ name: 'list', id: run.routine }); // errand keeps no copy of the file
  return act('popup.again', { run: run.id, read_only: app.lookOnly }, ({ run }) => showRun(run));
}

/** @param {Run} run */
function doing({ doing, steps, start }) {
  if (doing) return `${doing}…`;
  return steps.length === 0 && start ? `Opening ${hostOf(start)}…` : 'Working…';
}

/** @param {Run} run */
function result(run) {
  const { label, tone, icon: name, advice } = standing(run);
  const quoted = run.evidence.some((e) => e.quote === run.answer);
  return h(
    'div.result',
    { 'data-tone': tone },
    h('h2.eyebrow', {}, icon(name), label),
    listProgress(run),
    run.answer && !quoted && h('p.answer', {}, run.answer),
    run.reason && !repeatsFindings(run) && h('p.reason', {}, refusalOf(run) ?? withCode(sentence(run.reason))),
    run.caution && h('p.note', { 'data-tone': 'ask' }, run.caution),
    needsModel(run) ? modelAdvice(run) : advice && h('p.hint', {}, advice),
    run.status === 'unavailable' &&
      run.chooser.includes('/') &&
      h('p', {}, button('link', { onclick: () => enter({ name: 'settings' }) }, 'Model settings')),
    foldedForTable(run, grounds(run)),
    // A run that is done with no effect was a look-up, whatever it typed or pressed on the way.
    (run.status === 'complete' ? run.proof.effect_committed : run.proof.sent_input) &&
      h(
        'ul.proof',
        {},
        fact(run.proof.found_control, 'Control found', 'Control not found'),
        fact(run.proof.sent_input, 'Input sent', 'Input not sent'),
        fact(run.proof.effect_committed, 'Effect proven', 'Effect not proven'),
      ),
  );
}

/** The ways on from a task that the built-in chooser cannot follow. @param {Run} run */
function modelAdvice(run) {
  const chooser = app.state?.settings.chooser;
  if (!chooser || chooser === 'built-in') return noModelAdvice();
  const startOver = () => (run.ended ? runAgain(run) : act('run.stop', { run: run.id }, () => runAgain(run)));
  return h('p', {}, button('link', { onclick: startOver }, `Start over with ${chooser}`));
}

/** @param {Run} run */
const needsModel = (run) => run.chooser === 'built-in' && run.status === 'stuck' && !refusalOf(run);

/** Whether a run's reason is only the verifier's findings in a sentence. @param {Run} run */
function repeatsFindings({ status, reason = '', findings = [] }) {
  const first = findings.find((f) => f.result !== 'met');
  return status === 'unverified' && !!first && reason.includes(first.text.slice(0, 20));
}

/** @type {(holds: boolean, yes: string, no: string) => import('../dom.js').View} */
const fact = (holds, yes, no) =>
  h('li', { 'data-tone': holds ? 'good' : 'ask' }, icon(holds ? 'check' : 'cross'), holds ? yes : no);

/** @param {Step} step */
function step({ summary, outcome, reason, approved }) {
  const { icon: name, tone, label } = OUTCOMES[outcome] ?? OUTCOMES.unconfirmed;
  const notes = dotted(approved && 'You approved this', outcome !== 'confirmed' && label, reason);
  return h(
    'li.step',
    { 'data-tone': tone },
    icon(name),
    h('p', {}, capital(summary), outcome === 'confirmed' && h('span.unseen', {}, ` (${label})`)),
    notes.length > 0 && h('p.hint', {}, notes),
  );
}
