// Keeps a crowd of like controls, such as the cells of a sheet or the days of a heat map, from taking the room of all others.

import { isCellControl } from './cells.js';
import { closest, lineage } from './nodes.js';
import { GRID } from './rows.js';

/** @import {Seen} from './walk.js' */

// A month's days are no crowd.
const LARGEST_GROUP = 45;
const [KEPT_NAMED, KEPT_NAMELESS] = [20, 8];
const LARGEST_TILE = 60;

/** What a control shares with the others of its crowd, if it could be in one. @param {Element} el @param {Seen} seen */
function crowdOf(el, { box }) {
  if (isCellControl(el)) return closest(el, GRID) ?? closest(el, 'table');
  if (el instanceof SVGElement && el.ownerSVGElement) return el.ownerSVGElement;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return Math.max(width, height) < LARGEST_TILE && Math.abs(width - height) < height / 2 ? lineage(el)[2] : undefined;
}

/**
 * Splits controls into those that keep their place and those that a crowd has too many of. What was asked for is kept.
 * @template {{control: {el: Element, seen: Seen, name: string}, rank: number}} T
 * @param {T[]} ranked the best first
 */
export function thinCrowds(ranked) {
  const inView = ranked.filter(({ rank }) => rank >= 0 && rank < 1);
  const surplus = new Set();
  for (const [crowd, members] of Map.groupBy(inView, ({ control }) => crowdOf(control.el, control.seen))) {
    if (!crowd || members.length <= LARGEST_GROUP) continue;
    const [named, nameless] = [true, false].map((has) => members.filter(({ control }) => !!control.name === has));
    for (const member of [...named.slice(KEPT_NAMED), ...nameless.slice(KEPT_NAMELESS)]) surplus.add(member);
  }
  return { kept: ranked.filter((entry) => !surplus.has(entry)), surplus: ranked.filter((entry) => surplus.has(entry)) };
}
