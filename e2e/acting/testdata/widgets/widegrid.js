import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.style.cssText = 'height: 500px; width: 900px';
const columns = Array.from({ length: 8 }, (_, c) => ({
  headerName: `C${c}`,
  width: 250,
  valueGetter: ({ data }) => `${data.row}.${c}`,
}));
createGrid(main, {
  rowData: Array.from({ length: 40 }, (_, row) => ({ row, part: `Part ${row}` })),
  columnDefs: [{ field: 'part', pinned: 'left' }, ...columns],
  onCellClicked: ({ value }) => log(value),
});
