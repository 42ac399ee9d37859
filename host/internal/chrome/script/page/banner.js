// Shows the person that the tab is being recorded, and what they are pointing at. It takes no input.

import { BANNER } from './pieces.js';

// What a shadow root says of its host with !important outranks any style of the page's.
const BANNER_STYLE = `
  :host { all: initial !important; position: fixed !important; inset: 0 !important;
    z-index: 2147483647 !important; pointer-events: none !important }
  @media print { :host { display: none !important } }
  div, p, span { position: absolute; box-sizing: border-box; --tone: #c81e1e }
  .pointing, span { --tone: #1d4ed8 }
  div { inset: 0; border: 3px solid var(--tone) }
  p { left: 50%; bottom: 0; translate: -50%; margin: 0; padding: 6px 14px; border-radius: 10px 10px 0 0;
    font: 600 13px/1.3 system-ui, sans-serif; color: #fff; background: var(--tone) }
  span { outline: 2px solid var(--tone); outline-offset: 2px; border-radius: 2px; background: #1d4ed81a }
  [hidden] { display: none }`;

/** @type {Record<string, string>} */
const BANNER_WORDS = {
  '': '● errand is recording this tab',
  proof: 'Click or select the words that prove it worked. Esc cancels.',
  value: 'Click or select the value that you want. Esc cancels.',
};

/** @type {{host: HTMLElement, edge: HTMLElement, label: HTMLElement, outline: HTMLElement} | undefined} */
let banner;

function makeBanner() {
  const [host, edge, label, outline] = [BANNER, 'div', 'p', 'span'].map((tag) => document.createElement(tag));
  const root = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(BANNER_STYLE);
  root.adoptedStyleSheets = [sheet];
  label.role = 'status';
  outline.hidden = true;
  root.append(outline, ...(window === top ? [edge, label] : []));
  return { host, edge, label, outline };
}

/** A frame has a banner only for the outline. @param {string} pointing what the person is to point at, if anything */
export function showBanner(pointing) {
  if (window !== top && !pointing) return hideBanner();
  if (!(document.documentElement instanceof HTMLElement) || !document.body) return;
  banner ??= makeBanner();
  const { host, edge, label, outline } = banner;
  for (const part of [edge, label]) part.className = pointing && 'pointing';
  if (label.textContent !== BANNER_WORDS[pointing]) label.textContent = BANNER_WORDS[pointing];
  outline.hidden ||= !pointing;
  if (!host.isConnected) document.documentElement.append(host);
}

export function hideBanner() {
  banner?.host.remove();
}

/** @param {DOMRect} [box] */
export function showOutline(box) {
  if (!banner) return;
  banner.outline.hidden = !box;
  if (box)
    banner.outline.style.cssText = `left:${box.x}px; top:${box.y}px; width:${box.width}px; height:${box.height}px`;
}
