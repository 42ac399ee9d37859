// A schedule's times as a person says them, and as the cron line that the host keeps.

/**
 * @typedef {object} Times
 * @property {string} every a key of REPEATS
 * @property {string} at the time of day, as HH:MM
 * @property {string} weekday 0 for Sunday to 6
 * @property {string} day of the month, or L for the last
 * @property {string} cron the line, if the rest cannot say it
 */

/** Each has the last three fields of its line, if it has a time of day. @type {Record<string, {label: string, days?: string}>} */
export const REPEATS = {
  hour: { label: 'Every hour' },
  day: { label: 'Every day', days: '* * *' },
  workday: { label: 'Every Monday to Friday', days: '* * 1-5' },
  week: { label: 'Every week', days: '* * WEEKDAY' },
  month: { label: 'Every month', days: 'DAY * *' },
  cron: { label: 'By a cron line' },
};

const HOURLY = '0 * * * *';

/** @type {[string, string][]} */
export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'].map(
  (name, i) => [String((i + 1) % 7), name],
);

/** Only the days that every month has. @type {[string, string][]} */
export const DAYS = Array.from({ length: 29 }, (_, i) =>
  i < 28 ? [String(i + 1), `the ${ordinal(i + 1)}`] : ['L', 'the last day'],
);

/** @param {number} n */
function ordinal(n) {
  /** @type {Record<string, string>} */
  const endings = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
  return n + endings[new Intl.PluralRules('en', { type: 'ordinal' }).select(n)];
}

/** @param {Times} times */
export function toCron({ every, at, weekday, day, cron }) {
  const { days } = REPEATS[every];
  if (!days) return every === 'hour' ? HOURLY : cron;
  const [hour, minute] = at.split(':').map(Number);
  return `${minute} ${hour} ${days.replace('WEEKDAY', weekday).replace('DAY', day)}`;
}

/**
 * @param {string} [cron]
 * @returns {Times}
 */
export function fromCron(cron = '0 9 * * *') {
  const [minute, hour, day, , weekday] = cron.split(' ');
  const at = `${hour}:${minute}`.replace(/\b\d\b/g, '0$&');
  const times = {
    at: /^\d\d:\d\d$/.test(at) ? at : '09:00',
    weekday: new Map(WEEKDAYS).has(weekday) ? weekday : '1',
    day: new Map(DAYS).has(day) ? day : '1',
    cron,
  };
  return { ...times, every: Object.keys(REPEATS).find((every) => toCron({ ...times, every }) === cron) ?? 'cron' };
}

/** @param {string} cron */
export function inWords(cron) {
  const { every, at, weekday, day } = fromCron(cron);
  const { label, days } = REPEATS[every];
  if (!days) return every === 'hour' ? label : `At the cron line ${cron}`;
  const when = { week: `Every ${new Map(WEEKDAYS).get(weekday)}`, month: `${label} on ${new Map(DAYS).get(day)}` };
  const time = new Date(`2001-01-01T${at}`).toLocaleTimeString([], { timeStyle: 'short' });
  return `${Reflect.get(when, every) ?? label} at ${time}`;
}
