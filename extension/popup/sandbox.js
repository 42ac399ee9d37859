// Becomes the report that report.js sends. The manifest gives this page no origin and no way out.

addEventListener('message', ({ source, data }) => {
  if (source !== parent) return;
  const report = new DOMParser().parseFromString(data, 'text/html');
  document.documentElement.replaceWith(report.documentElement);
});
