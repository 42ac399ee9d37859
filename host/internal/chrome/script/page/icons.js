// What a control that has no name is for, as far as its icon or its markup tells.

const ROLE_ATTRIBUTES = ['data-action', 'data-command', 'data-testid', 'data-test', 'data-ref', 'name', 'id'];
// Words that say how a control looks or where it sits, and not what it does.
const STYLING = new Set(
  `btn button icon icons ico svg ui link item flex inline block grid text bg border rounded items justify center cursor
  pointer relative absolute hidden small large sm md lg xl xs default primary secondary light dark outline ghost plain wrapper
  container root base medium size active focus hover transition shadow full auto none white gray`.split(/\s+/),
);

/** The name of the icon that a control draws, going by icon fonts' and sprites' conventions, or its picture's file. @param {Element} el */
export function iconOf(el) {
  for (const node of [el, ...el.querySelectorAll('i,span,svg,use,img')].slice(0, 6)) {
    const names = ['class', 'href', 'xlink:href', 'data-icon'].map((name) => node.getAttribute(name) ?? '').join(' ');
    const icons = names.matchAll(/(?:\b(?:fa|bi|mdi|icon|glyphicon|lucide|octicon)-|#(?:icon-)?)([a-z][a-z-]{2,30})/g);
    const icon = [...icons].map((m) => m[1]).find((name) => !/^(solid|regular|light|only|button|btn)$/.test(name));
    const file = node.getAttribute('src')?.match(/(?:^|\/)([a-z][a-z_-]{2,30})\.(?:gif|png|svg)(?:\?|$)/)?.[1];
    const found = icon ?? node.getAttribute('data-icon')?.match(/[a-z][a-z-]{2,30}$/)?.[0] ?? file;
    if (found) return found;
  }
  return '';
}

/** The last few words of an identifier, without those of styling. It has none if a build made it up. @param {string} identifier */
function tellingWords(identifier) {
  if (/[\d:[/]/.test(identifier) || /^(css|sc|jsx|ng)-|^_/.test(identifier)) return [];
  const words = identifier
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.filter((word) => word.length > 1 && !STYLING.has(word)).slice(-2);
}

/** The icon that a control draws, or else what its markup calls it, as in "prev-month". @param {Element} el */
export function purposeOf(el) {
  const icon = iconOf(el);
  if (icon) return icon;
  const nodes = [el, ...el.querySelectorAll('i,span,svg')].slice(0, 4);
  // A shape has its meaning from its group.
  if (el instanceof SVGGeometryElement && el.parentElement?.childElementCount === 1) nodes.unshift(el.parentElement);
  for (const node of nodes) {
    const { backgroundImage, maskImage } = getComputedStyle(node);
    const file = `${backgroundImage} ${maskImage}`.match(/\/([a-z][a-z_-]{2,30})\.(?:gif|png|svg)["?#]/i)?.[1];
    const classes = [...node.classList].reverse().slice(0, 20);
    const identifiers = [...ROLE_ATTRIBUTES.map((name) => node.getAttribute(name) ?? ''), ...classes, file ?? ''];
    const words = identifiers
      .map((identifier) => tellingWords(identifier.slice(0, 80)))
      .find((found) => found.join('').length > 2);
    if (words) return words.join('-');
  }
  return '';
}
