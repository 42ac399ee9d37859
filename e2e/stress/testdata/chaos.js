// A list whose controls move, are covered, relabelled, recycled and redrawn at seeded random moments.
// Every press, click and keystroke is logged with what its control meant when it arrived.

const options = new URLSearchParams(location.search);
let state = Number(options.get('seed'));
const random = () => {
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), state | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
};
const pick = (list) => list[Math.floor(random() * list.length)];

let serial = 0;
const label = () => `${options.get('name')} ${++serial}`;
const list = document.body.appendChild(document.createElement('ul'));
const row = (name) =>
  `<li style="height:26px"><span>${name}</span> <button>Open</button> <input aria-label="Note" size="4">`;
list.innerHTML = Array.from({ length: 4 }, () => row(label())).join('');

for (const type of ['pointerdown', 'pointerup', 'click', 'input']) {
  document.addEventListener(type, ({ target }) => {
    const name = target.matches('button,input') ? (target.ariaLabel ?? target.textContent) : target.localName;
    log(`${type}|${name}|${target.closest('li')?.firstChild.textContent}|${target.value ?? ''}`);
  });
}

function cover(tag, src) {
  const el = Object.assign(document.createElement(tag), src && { src });
  el.style = `position:fixed;left:0;top:${random() * 250}px;width:100%;height:90px;border:0;background:#8888`;
  document.body.append(el);
  setTimeout(() => el.remove(), 20 + random() * 150);
}

const upsets = [
  () => list.style.setProperty('margin-top', `${Math.floor(random() * 4) * 26}px`),
  (li) => list.insertBefore(li, pick(list.children)),
  () => cover('div'),
  () => cover('iframe', '/cover'),
  (li) => li.querySelector('button').replaceChildren(pick(['Open', 'Close', 'Copy'])),
  (li) => li.firstChild.replaceChildren(label()),
  (li) => {
    li.outerHTML = row(li.firstChild.textContent);
  },
  () => pick(list.querySelectorAll('input')).focus({ preventScroll: true }),
];

if (options.has('chaos')) {
  const upset = (li) => li?.isConnected && pick(upsets)(li);
  const tick = () => {
    upset(pick(list.children));
    setTimeout(tick, random() * 400);
  };
  tick();
  // The worst moments are those around the input itself.
  for (const type of ['pointermove', 'pointerdown', 'focusin', 'keydown']) {
    addEventListener(type, ({ target }) => {
      if (random() < 0.2) setTimeout(upset, random() < 0.5 ? 0 : random() * 12, target.closest('li'));
    });
  }
}
