import Quill from 'quill';
import 'quill/dist/quill.snow.css';

document.querySelector('main').innerHTML = '<div id="editor"><p>Old <b>draft</b></p><p>Second line</p></div>';
const quill = new Quill('#editor', { theme: 'snow' });
quill.root.ariaLabel = 'Message';
quill.on('text-change', () => log(location.hash === '#html' ? quill.root.innerHTML : quill.getText()));
