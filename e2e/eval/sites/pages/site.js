// What the sites' pages do by script, each asked for by a data attribute.

/**
 * Posts a change and shows the server's notice. A failure shows nothing, as on many real sites.
 * @param {string} address
 * @param {URLSearchParams} body
 */
export async function post(address, body) {
  const response = await fetch(address, { method: 'POST', body, headers: { 'X-Requested-With': 'fetch' } });
  const notice = document.getElementById('x-notice');
  if (notice && response.ok) notice.textContent = await response.text();
  return response.ok;
}

document.addEventListener('submit', async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = new URLSearchParams([...new FormData(form, event.submitter)].map(([key, value]) => [key, `${value}`]));
  const part = document.getElementById(form.dataset.loads ?? '');
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (part) {
    event.preventDefault();
    part.textContent = 'Loading…';
    part.innerHTML = await (await fetch(`${form.action}?slow&${fields}`)).text();
  } else if ('fetch' in form.dataset) {
    event.preventDefault();
    if ((await post(form.action, fields)) && 'removes' in form.dataset) form.closest('li')?.remove();
  }
});

for (const form of document.forms) {
  if ('auto' in form.dataset) form.addEventListener('change', () => form.requestSubmit());
}

for (const button of document.querySelectorAll('button')) {
  const dialog = document.getElementById(button.dataset.opens ?? '');
  if (dialog instanceof HTMLDialogElement) button.addEventListener('click', () => dialog.showModal());
}
