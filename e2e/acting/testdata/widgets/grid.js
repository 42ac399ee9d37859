import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.style.height = '400px';
createGrid(main, {
  rowHeight: 40,
  rowData: Array.from({ length: 5000 }, (_, i) => ({ part: `Part ${i}` })),
  columnDefs: [
    { field: 'part' },
    {
      headerName: 'Actions',
      cellRenderer: ({ data }) =>
        Object.assign(document.createElement('button'), { textContent: 'View', onclick: () => log(data.part) }),
    },
  ],
});
