// Describes the control that the person's input goes to. It has to be done within the event, since
// the page may be gone after it, and by the rules of a scan, since a scan will have to find it again.

import { viewport } from './box.js';
import { candidatesIn } from './candidates.js';
import { isPassword } from './concealed.js';
import { named } from './control.js';
import { blanket } from './hit.js';
import { plainRole, ROW } from './kinds.js';
import { hrefOf } from './label.js';
import { walkNear } from './near.js';
import { closest, holds, idOf, lineage, parentOf, shortened } from './nodes.js';
import { isShown } from './pieces.js';
import { reachOf } from './scan.js';
import { fold, placesOf, recordsForQuery } from './search.js';
import { structure } from './subject.js';

/** @typedef {import('./candidates.js').Candidate & import('./control.js').Named} Offered */
/** @typedef {{el: Element, kind: string, described: object}} Touched */

const MOST_TWINS = 500;
const MOST_SHOWN = 20_000;

/** The controls and lines near the view and in some other parts, and whether those are all. @param {() => Element[]} parts */
function offeredWith(parts) {
  const { elements, lines, skipped } = walkNear(viewport(), MOST_TWINS, parts);
  return { controls: named(candidatesIn(elements), true), lines, whole: skipped.length === 0 };
}

/** The innermost control along a path. @param {Offered[]} controls @param {Element[]} path */
function controlAlong(controls, path) {
  for (const at of path) {
    const labelled = at instanceof HTMLLabelElement ? at.control : null;
    const control = controls.find(({ el, seen }) => el === at || seen.el === at || el === labelled);
    if (control) return control;
  }
  return undefined;
}

/** @param {Offered} control @param {ReturnType<typeof offeredWith>} page @returns {Touched} */
function withTwins({ el, kind, name, context }, { controls, lines }) {
  const role = plainRole(el);
  const underModal = blanket();
  const alike = controls.filter((c) => c.name === name && (plainRole(c.el) || c.kind) === (role || kind));
  const twins = alike.filter((c) => c.el === el || reachOf(c.el, c.seen, underModal) >= 0).slice(0, MOST_TWINS);
  const fields = closest(el, 'form')?.querySelectorAll('input') ?? [];
  const described = {
    ...{ id: idOf(el), kind, role, name, context, href: hrefOf(el), structure: structure(el) },
    twins: twins.map((twin) => twin.context),
    place: twins.findIndex((twin) => twin.el === el),
    in_row: !!closest(el, ROW) && !closest(el, 'nav,[role=navigation],[role=menu]'),
    shown: shortened(lines.map((line) => line.text).join('\n'), MOST_SHOWN),
    autocomplete: el.getAttribute('autocomplete') ?? '',
    passwords: [...fields].filter((field) => isPassword(field) && isShown(field)).length,
  };
  return { el, kind, described };
}

/** The control that input along a path, innermost first, goes to. @param {Element[]} path @returns {Touched | undefined} */
export function touched(path) {
  const near = offeredWith(() => path.slice(0, 1));
  const control = controlAlong(near.controls, path);
  if (!control || control.kind === 'pane') return undefined;
  if (near.whole) return withTwins(control, near);
  // On a large page, only the twins that begin with the same context can be taken for it.
  const sought = `${control.name} ${control.context.split(' · ')[0]}`;
  const words = fold(sought).trim().split(' ').filter(Boolean).slice(0, 40);
  const places = placesOf(words, (text, word) => text.includes(word));
  const found = offeredWith(() => [control.el, ...recordsForQuery(places).records]);
  return withTwins(found.controls.find(({ el }) => el === control.el) ?? control, found);
}

/**
 * What the pointer may have had to rest on for a control to show, outermost first: for each
 * floating list around the control, the last thing beside that list which the pointer crossed.
 * @param {Element} el @param {Element[]} crossed
 */
export function openersOf(el, crossed) {
  const lists = lineage(el).filter((at) => at !== el && getComputedStyle(at).position === 'absolute');
  return lists.reverse().flatMap((list) => {
    const item = parentOf(list);
    if (!item || item === document.body || item.childElementCount > 4) return [];
    const opener = crossed.findLast((at) => at !== item && holds(item, at) && !holds(list, at));
    return opener ?? (crossed.includes(item) ? item : []);
  });
}
