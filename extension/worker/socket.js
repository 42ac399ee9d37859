// The websocket to the host. A message is a line of header, then the JSON of its body.

/** @typedef {{reason: string, detail: string}} Fault */
/** @typedef {{id?: number, method?: string, tab?: number, session?: string, error?: Fault}} Header */
/** @typedef {{result?: unknown, error?: Fault}} Answer */

const MAX_MESSAGE = 64 << 20;

/** An error with one of the protocol's reasons. */
export class Refusal extends Error {
  /** @param {string} reason @param {string} detail */
  constructor(reason, detail) {
    super(detail);
    this.reason = reason;
  }
}

/** @param {unknown} error @returns {Fault} */
export const faultOf = (error) => ({
  reason: error instanceof Refusal ? error.reason : '',
  detail: error instanceof Error ? error.message : String(error),
});

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (answer: Answer) => void>} */
const pending = new Map();
let lastId = 0;

/**
 * Connects, and resolves when the websocket has closed again.
 * @param {{port: number, secret: string}} address
 * @param {() => void} opened
 * @param {(header: Header, body: any) => unknown} serve
 * @returns {Promise<void>}
 */
export function converse({ port, secret }, opened, serve) {
  const own = new WebSocket(`ws://127.0.0.1:${port}/`, secret);
  socket = own;
  own.onopen = opened;
  own.onmessage = async ({ data }) => {
    const cut = data.indexOf('\n');
    /** @type {Header} */
    const header = JSON.parse(data.slice(0, cut));
    const { id = 0 } = header;
    try {
      const body = JSON.parse(data.slice(cut + 1));
      if (!header.method) return settle(id, header.error ? { error: header.error } : { result: body });
      const result = await serve(header, body);
      if (id) write(own, { id }, result);
    } catch (error) {
      if (id) write(own, { id, error: faultOf(error) });
    }
  };
  return new Promise((resolve) => {
    own.onclose = () => {
      for (const id of pending.keys()) settle(id, unavailable('The link to errand dropped before it answered.'));
      resolve();
    };
  });
}

export const hangUp = () => socket?.close();

/** Sends an event, which is lost if the websocket is down. @param {Header} header @param {unknown} body */
export const emit = (header, body) => write(socket, header, body);

/** @param {string} method @param {unknown} params @returns {Promise<Answer>} */
export function request(method, params) {
  const id = ++lastId;
  return new Promise((resolve) => {
    pending.set(id, resolve);
    try {
      if (!write(socket, { id, method }, params)) settle(id, unavailable('errand is not connected.'));
    } catch (error) {
      settle(id, { error: faultOf(error) });
    }
  });
}

/** @param {string} detail */
const unavailable = (detail) => ({ error: { reason: 'unavailable', detail } });

/** @param {number} id @param {Answer} answer */
function settle(id, answer) {
  pending.get(id)?.(answer);
  pending.delete(id);
}

/** @param {WebSocket | undefined} to @param {Header} header @param {unknown} [body] */
function write(to, header, body) {
  if (to?.readyState !== WebSocket.OPEN) return false;
  const text = `${JSON.stringify(header)}\n${JSON.stringify(body ?? {})}`;
  // A UTF-16 unit is at most three bytes, so only a long text needs measuring.
  if (text.length * 3 > MAX_MESSAGE && new Blob([text]).size > MAX_MESSAGE) {
    throw new Refusal('invalid', `a message from the browser is over the link's limit of ${MAX_MESSAGE >> 20} MiB`);
  }
  to.send(text);
  return true;
}
