// The plain words for what the host reports in codes.

/** @import {PastRun} from './types.js' */

/** @typedef {{label: string, tone: 'busy' | 'ask' | 'good' | 'bad' | 'quiet', icon: string, advice?: string}} Standing */

/** @type {Record<string, Standing>} */
const STATUSES = {
  running: { label: 'Working', tone: 'busy', icon: 'spinner' },
  needs_confirmation: { label: 'Needs your approval', tone: 'ask', icon: 'shield' },
  needs_login: { label: 'Needs you on the page', tone: 'ask', icon: 'lock' },
  needs_input: { label: 'Needs an answer', tone: 'ask', icon: 'question' },
  complete: { label: 'Done', tone: 'good', icon: 'check' },
  cancelled: { label: 'Stopped', tone: 'quiet', icon: 'stop' },
  unverified: { label: 'Not proven', tone: 'ask', icon: 'alert' },
  stuck: { label: 'Stuck', tone: 'bad', icon: 'alert', advice: 'Try other words, or start closer to the right page.' },
  budget_exceeded: { label: 'Ran too long', tone: 'bad', icon: 'alert', advice: 'Try it as two smaller tasks.' },
  blocked: { label: 'Blocked', tone: 'bad', icon: 'lock' },
  unavailable: { label: 'Could not connect', tone: 'bad', icon: 'alert' },
  error: { label: 'Failed', tone: 'bad', icon: 'alert' },
};

/**
 * @param {PastRun} run
 * @returns {Standing}
 */
export function standing(run) {
  if (run.pause?.need === 'bot_check') return STATUSES.needs_login;
  if (run.pause?.need === 'site') return { label: 'Needs your consent', tone: 'ask', icon: 'globe' };
  if (refusalOf(run)) return { label: 'The site refused', tone: 'bad', icon: 'cross' };
  return STATUSES[run.status] ?? STATUSES.error;
}

/** The words with which the site turned a run down, if it did. @param {PastRun} run */
export function refusalOf({ status, reason }) {
  return status === 'stuck' ? /^the site refused:\s*(.+)/s.exec(reason ?? '')?.[1] : undefined;
}

/** @param {string} chooser */
export function chooserName(chooser) {
  return chooser === 'built-in' ? 'Built-in chooser' : chooser;
}

/** @param {string | undefined} url */
export function hostOf(url) {
  return URL.parse(url ?? '')?.host ?? '';
}

/**
 * Makes a sentence of one of the host's reasons, which start in lower case.
 * @param {string} text
 */
export function sentence(text) {
  const first = /^[a-z]+(\s|$)/.test(text) && !text.startsWith('errand') ? capital(text) : text;
  return /(?:[\p{L}\p{N})]|[^.?!]["”])$/u.test(first) ? `${first}.` : first;
}

/**
 * Splits a question from the sentences after it, such as a warning. Quoted text is never split.
 * @param {string} text
 */
export function splitQuestion(text) {
  const first = /^(?:[^"“]|"[^"]*"|“[^”]*”)*?[.?](?= \p{Lu})/u.exec(text)?.[0] ?? text;
  return [first, text.slice(first.length).trim()];
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n} ${noun}${n === 1 ? '' : 's'}`;
}

/** @param {string} time */
export function clock(time) {
  const then = new Date(time);
  const weekday = then.toDateString() === new Date().toDateString() ? undefined : 'short';
  return then.toLocaleString([], { weekday, hour: 'numeric', minute: '2-digit' });
}

/** @param {string} time */
export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString([], { day: 'numeric', month: 'short' });
}

/**
 * @param {string} from
 * @param {string} to
 */
export function duration(from, to) {
  const seconds = (Date.parse(to) - Date.parse(from)) / 1000;
  return seconds < 90 ? `${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : `${Math.round(seconds / 60)} min`;
}
