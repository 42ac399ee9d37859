/**
 * Whether a person could scroll to an element and put the pointer on it, or on its label. It shares no code with errand.
 * @param {HTMLElement} el
 */
export function isVisible(el) {
  const labels = 'labels' in el && el.labels instanceof NodeList ? /** @type {HTMLElement[]} */ ([...el.labels]) : [];
  const drawnByLabel = el.matches('[type=checkbox],[type=radio],[type=file]');
  return [el, ...(drawnByLabel ? labels : [])].some((face) => {
    const scrolled = [];
    for (let at = /** @type {Node | null} */ (face); at; at = at instanceof ShadowRoot ? at.host : at.parentNode) {
      if (at instanceof Element) scrolled.push({ at, left: at.scrollLeft, top: at.scrollTop });
    }
    const root = /** @type {Document | ShadowRoot} */ (face.getRootNode());
    const isHit = () =>
      [...face.getClientRects()].some(
        ({ left, top, width, height }) =>
          width > 1 &&
          height > 1 &&
          [0.5, 0.1, 0.9].some((f) => face.contains(root.elementFromPoint(left + width * f, top + height * f))),
      );
    if (isHit()) return true;
    face.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const hit = isHit();
    for (const { at, left, top } of scrolled) at.scrollTo({ left, top, behavior: 'instant' });
    return hit;
  });
}
