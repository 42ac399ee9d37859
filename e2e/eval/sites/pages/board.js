// A board of cards in three columns, all drawn. A press selects a card, and a drag moves it.
import { post } from './site.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('x-board'));
const selected = /** @type {HTMLInputElement} */ (document.getElementById('x-selected'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const columns = ['To do', 'Doing', 'Done'];
const cards = [...canvas.querySelectorAll('data')].map((data) => ({ name: data.value, column: data.title }));
const width = canvas.width / columns.length;
const height = 80;

/** @param {string} column */
const cardsIn = (column) => cards.filter((card) => card.column === column);

/** @param {MouseEvent} event */
const columnAt = (event) => columns[Math.floor(event.offsetX / width)];

function draw() {
  pen.font = '22px sans-serif';
  for (const [i, column] of columns.entries()) {
    pen.fillStyle = '#e8ebef';
    pen.fillRect(i * width + 4, 0, width - 8, canvas.height);
    pen.fillStyle = '#222';
    pen.fillText(column, i * width + 20, 45);
    for (const [j, card] of cardsIn(column).entries()) {
      pen.fillStyle = card.name === selected.value ? '#ffc93c' : '#fff';
      pen.fillRect(i * width + 12, (j + 1) * height + 4, width - 24, height - 8);
      pen.fillStyle = '#222';
      pen.fillText(card.name, i * width + 28, (j + 1) * height + 48);
    }
  }
}

canvas.addEventListener('mousedown', (event) => {
  selected.value = cardsIn(columnAt(event))[Math.floor(event.offsetY / height) - 1]?.name ?? '';
  draw();
});

canvas.addEventListener('mouseup', (event) => {
  const card = cards.find(({ name }) => name === selected.value);
  if (!card || card.column === columnAt(event)) return;
  card.column = columnAt(event);
  draw();
  post('/move', new URLSearchParams({ card: card.name, column: card.column }));
});

draw();
