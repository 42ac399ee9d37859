// Has a new tab for another origin start blank, with its address in the fragment. The debugger
// gets to a new tab only after its first request, so the host loads the address once it is allowed.

import { errandIsHere, hostDeclines, later, standInFor } from './host.js';

const WAITING = 'about:blank#errand-next=';

/** @param {string | URL | undefined} address */
function foreignUrl(address) {
  const url = URL.parse(String(address ?? ''), document.baseURI);
  return url && /^https?:$/.test(url.protocol) && url.origin !== globalThis.origin ? url : undefined;
}

/** @param {string} target */
function namesNewTab(target) {
  if (/^(_self|_parent|_top|)$/i.test(target)) return false;
  /** @param {Window | null} view */
  const hasFrame = (view) => {
    try {
      const named = Reflect.get(view ?? window, target);
      return (!!named && named.window === named) || view?.name === target;
    } catch {
      return false; // it is of another origin, and has no frame of that name
    }
  };
  return ![window, parent, top].some(hasFrame);
}

/** @param {typeof window.open} open @param {URL} url @param {string} target @param {string} features */
function openWaiting(open, url, target, features) {
  const opened = open(WAITING + url.href, target, features);
  hostDeclines('tab').then((heard) => heard || opened?.location.replace(url));
  return opened;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {string} name */
const formAttribute = (form, submitter, name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);

/** Where a form that is sent by GET leads. @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
function formUrl(form, submitter) {
  if (/^(post|dialog)$/i.test(formAttribute(form, submitter, 'method') ?? '')) return undefined;
  const url = foreignUrl(formAttribute(form, submitter, 'action') ?? '');
  const entries = url ? [...new FormData(form, submitter)] : [];
  if (url) url.search = String(new URLSearchParams(entries.map(([k, v]) => [k, v instanceof File ? v.name : v])));
  return url;
}

/** Calls last after the page's own listeners, which may cancel the event or stop it on its way up. @param {Event} event @param {() => void} last */
function afterListeners(event, last) {
  const done = new AbortController();
  for (const node of event.composedPath()) {
    const listener = (/** @type {Event} */ heard) => {
      if (heard !== event || (node !== window && !event.cancelBubble)) return;
      done.abort();
      if (!event.defaultPrevented) last();
    };
    node.addEventListener(event.type, listener, { signal: done.signal });
  }
  later(() => done.abort());
}

export function standInForTabs() {
  const open = window.open.bind(window);

  /** It returns whether it opened a tab. @param {Element} el @param {string | null} own its target @param {() => URL | undefined} urlOf */
  const divert = (el, own, urlOf) => {
    const target = own ?? document.querySelector('base[target]')?.getAttribute('target') ?? '';
    const url = namesNewTab(target) && urlOf();
    if (!url) return false;
    const rel = el.getAttribute('rel')?.toLowerCase().split(/\s+/) ?? [];
    const cutOff = rel.includes('noopener') || (target === '_blank' && !rel.includes('opener'));
    const opened = openWaiting(open, url, target, rel.includes('noreferrer') ? 'noreferrer' : '');
    if (opened && cutOff) opened.opener = null;
    return true;
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const link = event
      .composedPath()
      .find((node) => (node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement) && node.href);
    if (!(link instanceof Element) || event.button > 1 || !errandIsHere()) return;
    const forced = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
    afterListeners(event, () => {
      const target = forced ? '_blank' : link.getAttribute('target');
      if (divert(link, target, () => foreignUrl(link.getAttribute('href') ?? ''))) event.preventDefault();
    });
  };
  /** @param {HTMLFormElement} form @param {HTMLElement | null} by */
  const divertForm = (form, by) => divert(form, formAttribute(form, by, 'target'), () => formUrl(form, by));
  /** @param {SubmitEvent} event */
  const onSubmit = (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !event.isTrusted || !errandIsHere()) return;
    afterListeners(event, () => divertForm(form, event.submitter) && event.preventDefault());
  };
  addEventListener('click', onClick, true);
  addEventListener('auxclick', onClick, true);
  addEventListener('submit', onSubmit, true);

  standInFor(HTMLFormElement.prototype, 'submit', (real, _, form) => (divertForm(form, null) ? undefined : real()));
  standInFor(window, 'open', (real, [address, target, features = '']) => {
    const [url, name] = [foreignUrl(address), String(target || '_blank')];
    return url && namesNewTab(name) ? openWaiting(open, url, name, features) : real();
  });
}
