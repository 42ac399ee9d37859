// The way to the host, and whether errand or the person is at the page.
//
// These files run in the page's own world, so the page can call them and lie to them. They hold
// nothing that it must not have, and speak through a binding that is not the guard's.

/** How long after the person's own press or key the page is taken to be answering them. */
const PERSON_SPELL = 10_000;
/** The host has this many ticks to answer. Ticks, unlike a deadline, stand still while the page is busy. */
const [HOST_TICKS, TICK] = [20, 150];

// A page may replace these later, as fake timers and polyfills do.
const { apply, construct } = Reflect;
const { toString: sourceOf } = Function.prototype;
const { performance: bell, Event: Word } = globalThis;
export const later = setTimeout.bind(globalThis);
export const now = performance.now.bind(performance);

/** @type {(message: string) => void} */
let send = () => {};
let handle = '';
let left = false;
let acting = false;
let timersAwaited = false;
export const timersAreAwaited = () => timersAwaited;
let personAt = Number.NEGATIVE_INFINITY;
/** @type {(() => void)[]} */
const undoings = [];
/** The host's answers that are awaited, by what the page asked for. @type {Map<string, {answer: Promise<boolean>, heard: () => void}>} */
const questions = new Map();
/** @type {Set<Promise<unknown>>} */
const unfinished = new Set();

/** The host's calls that the other files answer. @type {Record<string, Function>} */
const offered = {};

/** @param {string} name @param {Function} answer */
export function offer(name, answer) {
  offered[name] = answer;
}

/** @param {Event} event */
function onPress(event) {
  if (event.isTrusted && !acting) personAt = now();
}

/** A page often prints through a frame of its own, while the press was in the page. @returns {boolean} */
function personIsHere() {
  if (now() - personAt < PERSON_SPELL) return true;
  try {
    return !acting && parent !== window && Reflect.get(parent, handle).personIsHere() === true;
  } catch {
    return false; // the parent is of another origin
  }
}

export const errandIsHere = () => !left && !personIsHere();

/**
 * Puts a function in front of one of the browser's. It is passed over for the person, and once errand has left.
 * @param {any} owner @param {string} name
 * @param {(real: () => any, args: any[], self: any) => unknown} standIn
 * @param {() => boolean} [needed] says that it has to be called all the same
 */
export function standInFor(owner, name, standIn, needed = () => false) {
  const native = owner?.[name];
  // A page that was there before errand may have a function of its own under the name.
  if (typeof native !== 'function' || !apply(sourceOf, native, []).includes('[native code]')) return;
  const proxy = new Proxy(native, {
    apply(_, self, args) {
      const real = () => apply(native, self, args);
      return !errandIsHere() && !needed() ? real() : standIn(real, args, self);
    },
    construct: (_, args, kind) => Object(standIn(() => construct(native, args, kind), args, undefined)),
  });
  owner[name] = proxy;
  undoings.push(() => {
    if (owner[name] === proxy && !needed()) owner[name] = native;
  });
}

/**
 * Does for a property's getter what standInFor does for a function.
 * @param {object} owner @param {string} name @param {(real: () => any, args: any[], self: any) => unknown} standIn
 */
export function standInForGetter(owner, name, standIn) {
  const native = Object.getOwnPropertyDescriptor(owner, name);
  if (!native?.configurable) return;
  const descriptor = { ...native };
  standInFor(descriptor, 'get', standIn);
  Object.defineProperty(owner, name, descriptor);
  const { get } = descriptor;
  undoings.push(() => {
    if (Object.getOwnPropertyDescriptor(owner, name)?.get === get) Object.defineProperty(owner, name, native);
  });
}

/** Has the end of the action wait for some work, so that its receipt can tell of it. @template T @param {Promise<T>} work */
export async function awaited(work) {
  unfinished.add(work);
  try {
    return await work;
  } finally {
    unfinished.delete(work);
  }
}

/** @param {string} text what the page wrote to the clipboard */
export function tellCopied(text) {
  send(`copied ${text}`);
}

/** @param {string} url of an answer whose body the page has asked for */
export function tellReading(url) {
  send(`reading ${url.slice(0, 1000)}`);
}

/** @param {number} id @param {string} url the socket's @param {string} text what it says, unless it is binary */
export function tellMessage(id, url, text) {
  send(`message ${id} ${url} ${text}`);
}

/**
 * Tells the host what the page asked for, and resolves with whether it is there to turn that down.
 * Nothing in a page shows that a debugger has gone, as it does when the person presses Cancel.
 * @param {string} kind
 */
export function hostDeclines(kind) {
  let question = questions.get(kind);
  if (!question) {
    let heard = false;
    let wake = () => {};
    const wait = async () => {
      for (let tick = 0; tick < HOST_TICKS && !heard && !left; tick++) {
        await new Promise((done) => {
          wake = () => done(undefined);
          later(done, TICK);
        });
      }
      questions.delete(kind);
      if (!heard) leave();
      return heard;
    };
    if (left) return Promise.resolve(false);
    question = {
      answer: wait(),
      heard() {
        heard = true;
        wake();
      },
    };
    questions.set(kind, question);
    send(`asked ${kind}`);
  }
  return question.answer;
}

/** Gives the page the browser's own functions back. */
function leave() {
  left = true;
  Reflect.deleteProperty(globalThis, handle);
  for (const undo of undoings.splice(0).reverse()) {
    try {
      undo();
    } catch {
      // It was for a window that has since gone to another origin.
    }
  }
}

/** What errand's own script says during an action. See page/standins.js. @type {Record<string, (event: Event) => void>} */
const words = {
  beginActing() {
    [acting, timersAwaited, personAt] = [true, false, Number.NEGATIVE_INFINITY];
  },
  endActing() {
    [acting, timersAwaited] = [false, false];
  },
  awaitTimers() {
    timersAwaited = true;
  },
  finish(event) {
    if (!unfinished.size) return;
    event.preventDefault();
    Promise.allSettled(unfinished).then(() => bell.dispatchEvent(new Word(`${handle} finished`)));
  },
};

/**
 * Takes the binding out of the page's sight, and offers the host its calls. It returns false if that was done before.
 * @param {string} binding @param {string} name the global under which the host finds the calls
 */
export function connect(binding, name) {
  send = Reflect.get(globalThis, binding);
  Reflect.deleteProperty(globalThis, binding);
  if (!send || name in globalThis) return false;
  handle = name;
  const calls = {
    personIsHere,
    leave,
    call: (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => offered[name]?.(...args),
    declined: (/** @type {string} */ kind) => questions.get(kind)?.heard(),
  };
  Object.defineProperty(globalThis, name, { value: Object.freeze(calls), configurable: true });
  for (const [word, hear] of Object.entries(words)) {
    bell.addEventListener(`${name} ${word}`, hear);
    undoings.push(() => bell.removeEventListener(`${name} ${word}`, hear));
  }
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(type, onPress, { capture: true, passive: true });
    undoings.push(() => removeEventListener(type, onPress, true));
  }
  return true;
}
