// The tests speak for this extension through its worker.
chrome.runtime.onInstalled.addListener(() => {});
