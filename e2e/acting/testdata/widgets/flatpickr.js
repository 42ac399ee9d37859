import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';

document.querySelector('main').innerHTML = '<input aria-label="Arrival">';
flatpickr('input', { defaultDate: '2027-03-01', onChange: (_, text) => log(text) });
