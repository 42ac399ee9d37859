import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';

document.querySelector('main').innerHTML = `
  <sl-input label="Name" value="Old"></sl-input>
  <sl-select label="Plan"><sl-option value="free">Free</sl-option><sl-option value="team">Team</sl-option></sl-select>
  <sl-switch>Alerts</sl-switch>
  <sl-button id="review">Review</sl-button>
  <sl-dialog label="All set?"><sl-button id="done" slot="footer">Done</sl-button></sl-dialog>`;
$('#review').onclick = () => $('sl-dialog').show();
$('#done').onclick = () => log([$('sl-input').value, $('sl-select').value, $('sl-switch').checked].join());

if (location.hash === '#multiple') {
  const options = ['Ham', 'Olives', 'Capers', 'Basil'].map(
    (name) => `<sl-option value="${name.toLowerCase()}">${name}</sl-option>`,
  );
  $('sl-input').insertAdjacentHTML(
    'afterend',
    `<sl-select id="toppings" label="Toppings" multiple clearable style="width:420px">${options.join('')}</sl-select>`,
  );
  $('#toppings').addEventListener('sl-change', () => log($('#toppings').value.join()));
}
