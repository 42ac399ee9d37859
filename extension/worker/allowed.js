// All of CDP that the host can reach.

/** @param {Record<string, string>} domains */
const names = (domains) =>
  new Set(Object.entries(domains).flatMap(([domain, list]) => list.split(/\s+/).map((name) => `${domain}.${name}`)));

/** Commands for any tab. */
export const READS = names({
  Accessibility: 'enable disable getPartialAXTree',
  DOM: 'describeNode resolveNode getFrameOwner getBoxModel getFileInfo',
  DOMDebugger: 'getEventListeners',
  Emulation: 'setFocusEmulationEnabled',
  Fetch: 'enable disable continueRequest failRequest continueWithAuth continueResponse getResponseBody',
  Inspector: 'enable',
  Network: 'enable',
  Page: `enable getFrameTree getNavigationHistory addScriptToEvaluateOnNewDocument createIsolatedWorld
    captureScreenshot getLayoutMetrics setInterceptFileChooserDialog`,
  Performance: 'enable getMetrics',
  Runtime: `enable evaluate callFunctionOn getProperties addBinding releaseObject releaseObjectGroup
    runIfWaitingForDebugger`,
  Target: 'setAutoAttach',
});

/** Commands for tabs in an Agent Window only. */
export const WRITES = names({
  DOM: 'setFileInputFiles',
  Emulation: 'setDeviceMetricsOverride clearDeviceMetricsOverride',
  Input: 'dispatchMouseEvent dispatchKeyEvent insertText dispatchDragEvent setInterceptDrags',
  Network: 'setBypassServiceWorker',
  Page: 'navigate reload stopLoading navigateToHistoryEntry handleJavaScriptDialog printToPDF',
});

/** Events that are passed on. */
export const EVENTS = names({
  Fetch: 'requestPaused authRequired',
  Input: 'dragIntercepted',
  Inspector: 'targetCrashed targetReloadedAfterCrash',
  Network: 'requestWillBeSent responseReceived loadingFinished loadingFailed webSocketCreated webSocketClosed',
  Page: `frameAttached frameDetached frameNavigated navigatedWithinDocument frameRequestedNavigation
    frameStartedLoading frameStoppedLoading domContentEventFired javascriptDialogOpening javascriptDialogClosed
    windowOpen downloadWillBegin fileChooserOpened`,
  Runtime: `executionContextCreated executionContextDestroyed executionContextsCleared bindingCalled
    consoleAPICalled exceptionThrown`,
  Target: 'attachedToTarget detachedFromTarget',
});
