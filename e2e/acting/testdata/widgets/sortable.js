import Sortable from 'sortablejs';

const items = ['Wash', 'Cook', 'Shop', 'Read'].map((name) => `<li style="padding:12px;cursor:grab">${name}</li>`);
document.querySelector('main').innerHTML = `<ul>${items.join('')}</ul>`;
const list = document.querySelector('ul');
Sortable.create(list, {
  forceFallback: location.hash.includes('pointer'),
  delay: location.hash.includes('delayed') ? 300 : 0,
  onEnd: () => log([...list.children].map((item) => item.textContent).join()),
});
