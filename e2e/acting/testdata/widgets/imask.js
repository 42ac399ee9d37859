import IMask from 'imask';

document.querySelector('main').innerHTML = '<input aria-label="Phone" value="9990001111"><input aria-label="Price">';
const [phone, price] = document.querySelectorAll('input');
for (const mask of [
  IMask(phone, { mask: '+1 (000) 000-0000', lazy: false }),
  IMask(price, { mask: Number, thousandsSeparator: ',', radix: '.' }),
]) {
  mask.on('accept', () => log(mask.unmaskedValue));
}
