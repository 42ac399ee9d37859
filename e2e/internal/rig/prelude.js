// The request is synchronous, so that events arrive in order and before whatever
// errand reads next. A page that is being left may only send a beacon.
window.log = (event) => {
  try {
    const request = new XMLHttpRequest();
    request.open('POST', '/_log', false);
    request.send(String(event));
  } catch {
    navigator.sendBeacon('/_log', String(event));
  }
};
window.$ = (selector) => document.querySelector(selector);
