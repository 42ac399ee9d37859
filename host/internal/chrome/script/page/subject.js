// The structure around a control that the judge goes by: its form, its dialog, the sums near it.

import { amountsIn } from './amounts.js';
import { isPassword } from './concealed.js';
import { headingOf } from './context.js';
import { boxesFrom } from './field.js';
import { blanket, floatingLayer } from './hit.js';
import { iconOf } from './icons.js';
import { DIALOG, declaredKind, isChecked, OPENER, ROW } from './kinds.js';
import { givenName, hintedName, hrefOf } from './label.js';
import { postInNewTab } from './newtab.js';
import { ancestorsOf, attributesOf, closest, findAll, lineage, tidy } from './nodes.js';
import { isShown, piecesIn, shownOf, shownText } from './pieces.js';
import { linesAround, tickedRows, topic } from './shown.js';
import { rawValue, shownValue } from './value.js';

const FIELDS = 'input,select,textarea,[contenteditable],[role=checkbox],[role=switch],[role=radio]';
const BUTTONS = 'button,input:is([type=submit],[type=image],[type=button]),[role=button]';
/** @type {Record<string, string>} */
const LANDMARKS = { nav: 'navigation', search: 'search', header: 'banner', footer: 'contentinfo', menubar: 'menu' };
const LANDMARK = `nav,search,body>header,body>footer,${['navigation', 'search', 'banner', 'contentinfo', 'menu', 'menubar', 'tablist', 'toolbar'].map((role) => `[role=${role}]`)}`;

/** @param {Element} el */
function formOf(el) {
  const own = 'form' in el && el.form instanceof HTMLFormElement ? el.form : null;
  return own ?? /** @type {HTMLFormElement | null} */ (closest(el, 'form'));
}

/** The form, or without one the smallest part of the page that holds both fields and buttons. @param {Element} el */
function groupOf(el) {
  const others = declaredKind(el) === 'button' || !declaredKind(el) ? FIELDS : BUTTONS;
  const ends = (/** @type {Element} */ at) => at.matches(`${DIALOG},${ROW}`) || at.querySelector(others);
  const group = formOf(el) ?? ancestorsOf(el, 5).find(ends);
  return group && (group instanceof HTMLFormElement || group.querySelectorAll('*').length < 400) ? group : undefined;
}

/** @param {Element} group @param {string} selector */
function membersOf(group, selector) {
  const id = group.getAttribute('id');
  const outside = id && group instanceof HTMLFormElement ? document.querySelectorAll(`[form="${CSS.escape(id)}"]`) : [];
  return [...new Set([...findAll(group, selector), ...[...outside].filter((el) => el.matches(selector))])];
}

/** @param {Element} group */
function fieldsOf(group) {
  return membersOf(group, FIELDS).filter((el) => declaredKind(el) !== 'button');
}

/** @param {Element} el */
function submitsForm(el) {
  const submitter = (el instanceof HTMLButtonElement || el instanceof HTMLInputElement) && /submit|image/.test(el.type);
  const handlers = ['onchange', 'oninput', 'onclick'].map((name) => el.getAttribute(name)).join();
  const auto = el.getAttributeNames().some((name) => /auto-?submit/.test(name));
  return (submitter && !!el.form) || auto || /submit\s*\(/i.test(handlers);
}

/** The sums in the smallest part of the page around a control that shows any, and in its whole form. @param {Element} el */
function amountsNear(el) {
  const sums = (/** @type {Element} */ at) => amountsIn(shownOf(piecesIn(at), '\n'));
  const form = formOf(el);
  const own = sums(el);
  const found = [...own, ...(form ? sums(form) : [])];
  for (const at of ancestorsOf(el, 5)) {
    if (at.childElementCount > 40) break;
    const near = sums(at);
    found.push(...near);
    if (near.length > own.length || at.matches(`${DIALOG},${ROW}`)) break;
  }
  return [...new Set(found)].slice(0, 20);
}

/** Everything that an approval rests on and that the page could change. @param {Element} el */
export function termsOf(el, near = amountsNear(el)) {
  const group = groupOf(el);
  const values = (group ? fieldsOf(group) : []).map((field) => [
    field.getAttribute('name'),
    declaredKind(field) === 'toggle' ? isChecked(field) : 'value' in field ? field.value : rawValue(field),
  ]);
  // A row's price is its own. Anywhere else, the total may stand far from the button.
  const amounts = closest(el, ROW) ? [] : amountsIn(document.body?.innerText ?? '').slice(0, 200);
  return JSON.stringify([values, formOf(el)?.getAttribute('action'), near, amounts]);
}

/** @param {Element} el */
function hintsOf(el) {
  const naming = [...attributesOf(el)].filter(({ name }) => /^(id|name|class|title|formaction|data-(?!v-))/.test(name));
  const words = naming.map(
    ({ name, value }) => `${name.startsWith('data-') ? name.slice(5) : ''} ${value.slice(0, 80)}`,
  );
  return tidy([iconOf(el), ...words].join(' '), 300);
}

/** The words of the smallest block around a control that says more than its controls do. @param {Element} el */
function wordsAround(el) {
  for (const at of ancestorsOf(el, 5)) {
    if (at.childElementCount > 40) break;
    const words = shownOf(piecesIn(at, (inner) => inner === el || inner.matches(BUTTONS)));
    if (words) return tidy(words);
  }
  return '';
}

/** The paragraph next to a control's table or list, which says what holds for each row. @param {Element} el */
function noteOnRows(el) {
  const list = closest(el, 'table,ul,ol,[role=grid],[role=table]');
  const note = [list?.previousElementSibling, list?.nextElementSibling].find((p) => p?.matches('p') && isShown(p));
  return note ? shownText(note, 300) : '';
}

/** @param {Element} el */
function subjectOf(el) {
  const landmark = closest(el, LANDMARK);
  const role = landmark?.getAttribute('role') ?? landmark?.localName ?? '';
  const heading = headingOf(el);
  const layer = floatingLayer(el);
  const dialog =
    closest(el, DIALOG) ??
    (layer && blanket()?.(document.documentElement) && layer.querySelectorAll('*').length < 60 ? layer : null);
  const verb = ['post', 'put', 'patch', 'delete'].find((v) => el.matches(`[hx-${v}],[data-hx-${v}]`));
  return {
    tag: el.localName,
    type: el.matches('input,button') && 'type' in el ? String(el.type) : '',
    autocomplete: el.getAttribute('autocomplete') ?? '',
    hints: hintsOf(el),
    method: (el.getAttribute('data-method') ?? el.getAttribute('data-turbo-method') ?? verb ?? '').toLowerCase(),
    submits: submitsForm(el),
    opens: el.matches(`${OPENER},[aria-expanded],summary,[popovertarget],[role=tab]`),
    heads: !!closest(el, '[role=columnheader],tr:not(:has(> td)) > th'),
    download: el.matches('a[download]'),
    boxes: boxesFrom(el).length > 1 ? boxesFrom(el).length : 0,
    max_length: Math.max(0, Math.trunc(Number(el.getAttribute('maxlength'))) || 0),
    landmark: LANDMARKS[role] ?? role,
    heading: heading ? shownText(heading, 120) : '',
    question: dialog ? tidy(shownOf(piecesIn(dialog, (inner) => inner.matches(BUTTONS))), 400) : '',
    around: wordsAround(el),
    caption: noteOnRows(el),
    amounts: amountsNear(el),
  };
}

/** @param {Element} el */
function labelOf(el) {
  return givenName(el) || (declaredKind(el) === 'button' ? shownText(el) : '') || hintedName(el);
}

/** @param {Element} group @param {Element} submitter */
function formReport(group, submitter) {
  const attribute = (/** @type {string} */ name) =>
    submitter.getAttribute(`form${name}`) ?? (group instanceof HTMLFormElement ? group.getAttribute(name) : null);
  const action = attribute('action');
  const fields = fieldsOf(group).filter((el) => isShown(el) || el.matches('[type=hidden]'));
  return {
    method: attribute('method')?.toLowerCase() ?? '',
    action: action === null ? '' : (URL.parse(action, document.baseURI)?.href ?? action),
    fields: fields.slice(0, 40).map((el) => {
      const name = el.getAttribute('name') ?? '';
      const type = isPassword(el) ? 'password' : el instanceof HTMLInputElement ? el.type : el.localName;
      // Hidden fields hold tokens. Only those that name what the form does are passed on.
      const hidden = type === 'hidden' && /^_?(method|action|do|op|cmd|intent)$/.test(name) && el.getAttribute('value');
      const value = declaredKind(el) === 'toggle' ? (isChecked(el) ? 'checked' : '') : hidden || shownValue(el, 100);
      const autocomplete = el.getAttribute('autocomplete') ?? '';
      return { label: tidy(labelOf(el), 100), name: tidy(name, 60), type, autocomplete, value };
    }),
    buttons: membersOf(group, BUTTONS)
      .filter(isShown)
      .slice(0, 12)
      .map((el) => tidy(labelOf(el), 60)),
  };
}

/** The button that Enter in a field would press. @param {Element} el */
function defaultButton(el) {
  const group = groupOf(el);
  const buttons = group ? membersOf(group, BUTTONS) : [];
  const declared = buttons.find((button) => button.matches(':default'));
  if (declared || (el instanceof HTMLInputElement && el.form)) return declared;
  // Without a form, a script decides. The button after the field is the one that it stands for.
  const follows = (/** @type {Element} */ b) => el.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;
  return buttons.find((button) => follows(button) && isShown(button));
}

/** @param {Element} el @param {boolean} enter whether the input is the Enter key */
export function facts(el, enter) {
  const group = groupOf(el);
  const subject = subjectOf(el);
  const trigger = enter && declaredKind(el) && declaredKind(el) !== 'button' ? defaultButton(el) : undefined;
  return {
    title: tidy(document.title),
    subject: { ...subject, topic: topic(), shown: linesAround(el), ticked: tickedRows(el) },
    trigger: trigger && {
      ...subjectOf(trigger),
      role: 'button',
      kind: 'button',
      name: labelOf(trigger),
      text: shownText(trigger) === labelOf(trigger) ? '' : shownText(trigger),
      href: hrefOf(trigger),
    },
    terms: termsOf(el, subject.amounts),
    postInNewTab: postInNewTab(trigger ?? el),
    form: group && formReport(group, trigger ?? el),
  };
}

/** The landmarks and the form around a control, free of classes, ids and order. @param {Element} el */
export function structure(el) {
  const around = lineage(el).filter((at) => at !== el && at.matches(`${LANDMARK},${DIALOG},main,form,table`));
  const form = formOf(el);
  const fields =
    form && !closest(el, ROW) ? fieldsOf(form).filter((field) => isShown(field) && !closest(field, ROW)) : [];
  return JSON.stringify([
    around.map((at) => at.getAttribute('role') ?? at.localName),
    form?.getAttribute('method')?.toLowerCase(),
    [...new Set(fields.map((field) => `${declaredKind(field)} ${givenName(field)}`))].sort(),
  ]);
}
