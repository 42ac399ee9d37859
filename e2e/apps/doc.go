// Package apps uses errand on real applications that were not written for it:
// DokuWiki, the Django admin, JupyterLab, MediaWiki and Node-RED. It runs only under
// the build tag apps, with `make eval-apps`. docs/applications.md has the method and the results.
package apps
