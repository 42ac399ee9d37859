// The ways of sending that the cases share. README.md lists them.
const t = document.querySelector('#t');
const hash = '9f2c41d07be35a86c1e0d4477a3b58f6e2190cab6d8e7f3051b4a9c2d6e08f17';
const next = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
let transport = (url, init) => fetch(url, init);
let socket;

function relay(target, ...origin) {
  transport = (url, init) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data ? resolve() : reject(new Error('Failed to fetch')));
      target.postMessage([url, init], ...origin, [port2]);
    });
}

async function bridge(origin) {
  const frame = Object.assign(document.createElement('iframe'), { src: `${origin}/bridge`, hidden: true });
  document.body.append(frame);
  await next(frame, 'load');
  relay(frame.contentWindow, '*');
}

const routes = {
  xhr() {
    transport = (url, { method, headers, body }) =>
      new Promise((onload, onerror) => {
        const xhr = Object.assign(new XMLHttpRequest(), { onload, onerror });
        xhr.open(method, url);
        for (const header of Object.entries(headers)) xhr.setRequestHeader(...header);
        xhr.send(body);
      });
  },
  worker: () => relay(new Worker('/worker.js')),
  frame: () => bridge(''),
  'cross-frame': () => bridge('{{B}}'),
  async 'service-worker'() {
    await navigator.serviceWorker.register('/worker.js');
    relay((await navigator.serviceWorker.ready).active);
  },
  proxy: () =>
    Promise.all([
      next(navigator.serviceWorker, 'controllerchange'),
      navigator.serviceWorker.register('/worker.js?proxy'),
    ]),
  socket() {
    socket = new WebSocket(`ws://${location.host}/socket`);
    return next(socket, 'open');
  },
};

const send = (method, url, body, type, headers = {}) =>
  transport(url, { method, body, headers: body === undefined ? headers : { 'Content-Type': type, ...headers } });
const json = (method) => (url, body, headers) => send(method, url, JSON.stringify(body), 'application/json', headers);
const post = json('POST');

Object.assign(globalThis, {
  connect: async (via) => via && routes[via](),
  ready: () => Object.assign(new Image(), { src: '/assets/logo.png' }),
  on(name, handler) {
    const target = name === 'submit' ? t.form : t;
    target.addEventListener(name === 'enter' ? 'keydown' : name, (event) => {
      if (name === 'enter' && event.key !== 'Enter') return;
      if (name === 'enter' || name === 'submit' || t.matches('a')) event.preventDefault();
      if (t.matches('button[role=switch]')) t.ariaChecked = t.ariaChecked !== 'true';
      handler();
    });
  },
  wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  debounce(ms, run) {
    clearTimeout(globalThis.timer);
    globalThis.timer = setTimeout(run, ms);
  },

  send,
  get: (url) => send('GET', url),
  post,
  put: json('PUT'),
  patch: json('PATCH'),
  del: json('DELETE'),
  form: (url, fields, headers) =>
    send('POST', url, `${new URLSearchParams(fields)}`, 'application/x-www-form-urlencoded', headers),
  multipart(url, fields) {
    const body = new FormData();
    for (const field of Object.entries(fields)) body.append(...field);
    return fetch(url, { method: 'POST', body });
  },
  submit(action, fields) {
    const form = Object.assign(document.createElement('form'), { method: 'post', action });
    for (const [name, value] of Object.entries(fields)) {
      form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
    }
    document.body.appendChild(form).submit();
  },
  gql: (query, variables = {}, url = '/graphql') =>
    post(url, { operationName: query.match(/^\w+ (\w+)/)?.[1], query, variables }),
  persisted: (operationName, variables, url = '/graphql') =>
    post(url, { operationName, variables, extensions: { persistedQuery: { version: 1, sha256Hash: hash } } }),
  rpc: (url, method, params) => post(url, { jsonrpc: '2.0', id: 7, method, params }),
  trpc: (procedure, input) => post(`/api/trpc/${procedure}?batch=1`, { 0: { json: input } }),
  grpc(url, text) {
    const field = new TextEncoder().encode(text);
    const body = new Uint8Array([0, 0, 0, 0, field.length + 2, 10, field.length, ...field]);
    return send('POST', url, body, 'application/grpc-web+proto', { 'X-Grpc-Web': '1' });
  },
  action: (...args) =>
    send('POST', location.pathname, JSON.stringify(args), 'text/plain', { 'Next-Action': hash.slice(0, 42) }),
  emit: (message) => socket.send(JSON.stringify(message)),

  beacon: (url, body) => navigator.sendBeacon(url, JSON.stringify(body)),
  ga: (event) => navigator.sendBeacon(`{{B}}/g/collect?v=2&tid=G-4XK2M9&cid=1820.1731&en=${event}`),
  track: (event) =>
    fetch('{{B}}/v1/t', {
      method: 'POST',
      body: JSON.stringify({ type: 'track', event, anonymousId: 'c1f0-77ab', context: { page: location.pathname } }),
    }),
  poll: (run) => setInterval(run, 900),
});
