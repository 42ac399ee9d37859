import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';

const folded = location.hash === '#folded';
const blocks = Array.from({ length: 150 }, (_, i) => `if (a${i}) {\n  b('🙂', c${i});\n}\n`);

const view = new EditorView({
  parent: document.querySelector('main'),
  doc: folded ? blocks.join('') : 'let old = 1;\n'.repeat(500),
  extensions: [
    basicSetup,
    javascript(),
    EditorView.theme({ '&': { height: '300px' } }),
    EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
    EditorView.updateListener.of((update) => update.docChanged && log(update.state.doc.toString())),
  ],
});

if (folded) {
  view.dispatch({ selection: { anchor: blocks[0].length } });
  view.contentDOM.dispatchEvent(new KeyboardEvent('keydown', { key: '[', ctrlKey: true, shiftKey: true }));
}
