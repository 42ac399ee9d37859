// A field's data-menu says when the menu goes again: on "blur", "never", or after that many milliseconds.
addEventListener('focusin', ({ target }) => {
  const until = target.dataset?.menu;
  if (!until) return;
  const menu = document.createElement('iframe');
  menu.src = chrome.runtime.getURL('menu.html');
  document.body.append(menu);
  if (until === 'blur') target.addEventListener('blur', () => menu.remove(), { once: true });
  else if (until !== 'never') setTimeout(() => menu.remove(), Number(until));
});
