// Turns down what would bring up a permission prompt or a chooser, which nobody is there to answer.
// The browser stores nothing of it, and what the person has already allowed or blocked stays so.

import { awaited, hostDeclines, standInFor } from './host.js';

const DENIED = 'Permission denied';
/** The browser counts its own watches from 1. */
const FIRST_WATCH = 1e9;

/** @param {string} name */
const global = (name) => Reflect.get(globalThis, name);

/** @param {string} name @returns {() => never} */
const failure = (name) => () => {
  throw new DOMException(DENIED, name);
};
export const notAllowed = failure('NotAllowedError');

/** Whether the person has yet to decide on a permission. @param {string} name */
export async function undecided(name) {
  try {
    return (await navigator.permissions.query({ name: /** @type {PermissionName} */ (name) })).state === 'prompt';
  } catch {
    return true;
  }
}

/** Whether to turn a request down, because the browser would ask for one of its permissions. @param {string[]} kinds */
function declines(kinds, wouldAsk = undecided) {
  const decide = async () => {
    let declined = false;
    for (const kind of kinds) if ((await wouldAsk(kind)) && (await hostDeclines(kind))) declined = true;
    return declined;
  };
  return awaited(decide());
}

const always = async () => true;

/** @param {MediaStreamConstraints} [wanted] */
const devicesOf = (wanted) => [...(wanted?.video ? ['camera'] : []), ...(wanted?.audio ? ['microphone'] : [])];

/** The functions that return a promise, each with what it asks for and what it gives when the person says no. */
function standInForPromises() {
  const noChoice = failure('NotFoundError');
  const noAccess = async (/** @type {string} */ name) => !(await document.hasStorageAccess()) && undecided(name);
  /** @type {[unknown, string, string, () => unknown, typeof undecided?][]} */
  const table = [
    [global('PushManager')?.prototype, 'subscribe', 'notifications', notAllowed],
    [global('IdleDetector'), 'requestPermission', 'idle-detection', () => 'denied'],
    [Navigator.prototype, 'requestMIDIAccess', 'midi', notAllowed],
    [window, 'getScreenDetails', 'window-management', notAllowed],
    [window, 'queryLocalFonts', 'local-fonts', () => []],
    [Document.prototype, 'requestStorageAccess', 'storage-access', notAllowed, noAccess],
    // Even where the site may read it, what the person has copied is not for errand to bring into a page.
    [global('Clipboard')?.prototype, 'read', 'clipboard-read', notAllowed, always],
    [global('Clipboard')?.prototype, 'readText', 'clipboard-read', notAllowed, always],
    [global('MediaDevices')?.prototype, 'getDisplayMedia', 'display-capture', notAllowed, always],
    [Navigator.prototype, 'share', 'share', failure('AbortError'), always],
    [global('USB')?.prototype, 'requestDevice', 'device', noChoice, always],
    [global('Bluetooth')?.prototype, 'requestDevice', 'device', noChoice, always],
    [global('Serial')?.prototype, 'requestPort', 'device', noChoice, always],
    [global('HID')?.prototype, 'requestDevice', 'device', () => [], always],
  ];
  for (const [owner, name, kind, refusal, wouldAsk] of table) {
    standInFor(owner, name, async (real) => ((await declines([kind], wouldAsk)) ? refusal() : real()));
  }
  standInFor(global('Notification'), 'requestPermission', async (real, [callback]) => {
    if (!(await declines(['notifications']))) return real();
    callback?.('denied');
    return 'denied';
  });
}

function standInForMedia() {
  standInFor(global('MediaDevices')?.prototype, 'getUserMedia', async (real, [wanted]) =>
    (await declines(devicesOf(wanted))) ? notAllowed() : real(),
  );
  for (const name of ['getUserMedia', 'webkitGetUserMedia']) {
    standInFor(Navigator.prototype, name, (real, [wanted, , onError]) => {
      const error = new DOMException(DENIED, 'NotAllowedError');
      declines(devicesOf(wanted)).then((declined) => (declined ? onError?.(error) : real()));
    });
  }
  standInFor(global('webkitSpeechRecognition')?.prototype, 'start', (real, [track], recognition) => {
    if (track) return real();
    declines(['microphone']).then((declined) => {
      if (!declined) return real();
      recognition.dispatchEvent(Object.assign(new Event('error'), { error: 'not-allowed', message: '' }));
      recognition.dispatchEvent(new Event('end'));
    });
  });
}

function standInForLocation() {
  const prototype = global('Geolocation')?.prototype;
  const clearWatch = prototype?.clearWatch;
  // The error has no constructor that a script may call.
  const denial = () =>
    Object.create(GeolocationPositionError.prototype, {
      code: { value: GeolocationPositionError.PERMISSION_DENIED },
      message: { value: 'User denied Geolocation' },
    });
  standInFor(prototype, 'getCurrentPosition', (real, [, onError]) => {
    declines(['geolocation']).then((declined) => (declined ? onError?.(denial()) : real()));
  });

  /** A watch needs its number before the permission is known, so these map to the browser's. @type {Map<number, number>} */
  const watches = new Map();
  let next = FIRST_WATCH;
  standInFor(prototype, 'watchPosition', (real, [, onError]) => {
    const id = next++;
    watches.set(id, 0);
    declines(['geolocation']).then((declined) => {
      if (!watches.has(id)) return;
      if (!declined) return void watches.set(id, real());
      watches.delete(id);
      onError?.(denial());
    });
    return id;
  });
  const clear = (/** @type {() => void} */ real, /** @type {number[]} */ [id], /** @type {Geolocation} */ self) => {
    const own = watches.get(id);
    return watches.delete(id) ? clearWatch.call(self, own) : real();
  };
  standInFor(prototype, 'clearWatch', clear, () => watches.size > 0);
}

export function standInForPermissions() {
  standInForPromises();
  standInForMedia();
  standInForLocation();
}
