// Forms that post into a new tab, whose first request the debugger cannot hold.

import { attributesOf, closest } from './nodes.js';

/** Where a control's form posts to, if it does so in a new tab. @param {Element} el */
export function postInNewTab(el) {
  const form = 'form' in el && el.form instanceof HTMLFormElement ? el.form : closest(el, 'form');
  if (!form) return '';
  /** @param {string} name */
  const attribute = (name) => el.getAttribute(`form${name}`) ?? attributesOf(form).getNamedItem(name)?.value;
  const target = attribute('target') ?? document.querySelector('base[target]')?.getAttribute('target') ?? '';
  const here =
    /^(_self|_parent|_top|)$/i.test(target) ||
    document.querySelector(`:is(iframe,frame)[name="${CSS.escape(target)}"]`);
  if (here || attribute('method')?.toLowerCase() !== 'post') return '';
  return URL.parse(attribute('action') || document.URL, document.baseURI)?.href ?? '';
}
