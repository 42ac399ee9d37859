// Sends what a page asks it to. It runs as a worker, a service worker or a hidden frame.
addEventListener('message', async ({ data, ports }) => {
  const sent = await fetch(...data).catch(() => null);
  ports[0].postMessage(sent !== null);
});

if (location.search === '?proxy') {
  addEventListener('activate', (event) => event.waitUntil(clients.claim()));
  addEventListener('fetch', (event) => event.respondWith(fetch(event.request)));
}
