import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';

new EditorView({
  parent: document.querySelector('main'),
  doc: 'let old = 1;\n'.repeat(500),
  extensions: [
    basicSetup,
    javascript(),
    EditorView.theme({ '&': { height: '300px' } }),
    EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
    EditorView.updateListener.of((update) => update.docChanged && log(update.state.doc.toString().slice(0, 200))),
  ],
});
