// Runs in a MiniWoB++ page: starts one seeded episode with no time limit, and tells the server its task and reward.

/**
 * @typedef {object} Core
 * @property {number} EPISODE_MAX_TIME
 * @property {() => void} startEpisodeReal
 * @property {() => string | {utterance: string}} getUtterance
 * @property {(reward: number, ...rest: unknown[]) => void} endEpisode
 */
const { core, Math: seeded } = /** @type {{core: Core, Math: {seedrandom(seed: string): void}}} */ (
  /** @type {unknown} */ (window)
);

/**
 * @param {string} what
 * @param {string} value
 */
function tell(what, value) {
  // Synchronous, so that the server knows before the run can end.
  const request = new XMLHttpRequest();
  request.open('POST', `/${what}`, false);
  request.send(value);
}

const endEpisode = core.endEpisode;
core.endEpisode = (reward, ...rest) => {
  tell('reward', `${reward}`);
  endEpisode(reward, ...rest);
};

// The scoreboard would tell the run its reward, and the cover would offer it another episode.
const style = document.createElement('style');
style.textContent = '#reward-display, #click-canvas, #sync-task-cover { display: none !important }';
document.head.append(style);

// This listener is added after the page's own, which gets the task ready.
addEventListener('load', () => {
  seeded.seedrandom(new URLSearchParams(location.search).get('seed') ?? '');
  core.EPISODE_MAX_TIME = 24 * 60 * 60 * 1000;
  core.startEpisodeReal();
  // Some pages give their task together with its fields.
  const task = core.getUtterance();
  tell('task', typeof task === 'string' ? task : task.utterance);
});
