// What the host and the worker send to the popup. The host's side is
// host/internal/front/popup/state.go.

/**
 * @typedef {object} State
 * @property {string} version
 * @property {Run[]} runs the live ones and the most recent, newest first
 * @property {Request[]} requests
 * @property {Routine[]} routines
 * @property {Consent[]} consents the standing ones
 * @property {Settings} settings
 * @property {Recording} [recording]
 * @property {Secret[]} secrets
 * @property {string} [problem] what the host could not read
 */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {string} task
 * @property {string} [start]
 * @property {string} status
 * @property {string} [reason]
 * @property {string} chooser
 * @property {string} [answer]
 * @property {Evidence[]} evidence
 * @property {{found_control: boolean, sent_input: boolean, effect_committed: boolean}} proof
 * @property {Requirement[]} [checklist] the chooser's own word
 * @property {Finding[]} [findings] the verifier's
 * @property {Step[]} steps
 * @property {string} [doing] what it is at, before that is a step
 * @property {string} [caution] what to make of an ending that is not proven
 * @property {string} [after] the run that it follows up
 * @property {string[]} [files] the names of those that it was given
 * @property {Pause} [pause]
 * @property {string} started
 * @property {string} [ended]
 * @property {string} [routine] the one that it replayed or was remembered as
 * @property {boolean} [scheduled]
 * @property {{rows: number, done: number, failed: number, earlier: number}} [list] how far a list has come
 * @property {boolean} [has_table] the call popup.table has its data
 * @property {boolean} [unseen] it has ended and the person has not looked at it
 */

/** @typedef {Pick<Run, 'id' | 'task' | 'start' | 'status' | 'reason' | 'answer' | 'pause' | 'started' | 'ended' | 'scheduled'>} PastRun */
/** @typedef {{kind?: string, fact?: string, quote: string, url: string, link: string, place?: string}} Evidence */
/** @typedef {{text: string, done: boolean}} Requirement */
/** @typedef {{text: string, result: string, reason?: string, evidence?: number[]}} Finding */
/** @typedef {{summary: string, outcome: string, reason?: string, approved?: boolean}} Step */

/**
 * @typedef {object} Pause
 * @property {string} id
 * @property {'approval' | 'site' | 'typing' | 'login' | 'code' | 'bot_check' | 'value'} need
 * @property {string} question
 * @property {boolean} [again] it was asked just before too
 * @property {string} [site]
 * @property {{role: string, name: string, context: string}} [control]
 * @property {{risk: string, reason: string}} [verdict]
 * @property {string[]} [details] the amounts and values that an approval covers
 * @property {string} [standing] the action's name, if it can be approved for good on its site
 * @property {{jpeg: string, width: number, height: number}} [picture]
 * @property {string} [expires]
 */

/**
 * A session's request for consent.
 * @typedef {object} Request
 * @property {string} id
 * @property {'visit' | 'borrow' | 'act'} kind
 * @property {string} site
 * @property {string} session
 * @property {boolean} [remote] another program asks, not the person's own shell
 * @property {string} [title] of the tab to borrow
 * @property {Pause} [pause] the action, for the kind act
 * @property {string} [expires]
 */

/** @typedef {{kind: 'visit' | 'borrow' | 'approve', site: string, action?: string}} Consent */

/**
 * @typedef {object} Routine
 * @property {string} name
 * @property {string} task with its blanks
 * @property {string} start
 * @property {Record<string, string>} values
 * @property {string[]} steps
 * @property {boolean} look_up it is not known to change anything
 * @property {Schedule} [schedule]
 * @property {string[]} [cautions] for one that is about to be imported
 */

/**
 * @typedef {object} Schedule
 * @property {string} cron
 * @property {Record<string, string>} [values] in place of the routine's own
 * @property {boolean} when_changed
 * @property {string} next
 * @property {boolean} running
 * @property {string} [elsewhere] the browser that runs it, if that is another
 */

/**
 * @typedef {object} Table
 * @property {string[][]} rows the header and the first rows
 * @property {number} total
 * @property {{name: string, text: string}} csv
 * @property {string} copy
 * @property {string} [lacks] what the site has beyond these rows
 */

/**
 * @typedef {object} Settings
 * @property {string} provider
 * @property {string} model
 * @property {string} base_url
 * @property {boolean} has_key the key itself never leaves the host
 * @property {string[]} keyed the servers that have a key, each by its base URL or else its provider
 * @property {LocalServer[]} local where a search of this machine would look
 * @property {string} chooser what the next run will use
 * @property {string} [problem] why the settings cannot be used
 */

/**
 * @typedef {object} Recording
 * @property {string} [name]
 * @property {string} start
 * @property {boolean} [stopped]
 * @property {'proof' | 'value'} [pointing]
 * @property {{id: number, summary: string, note?: string}[]} steps
 * @property {{key: string, text: string, usual: boolean}[]} values those that could be others at a replay
 * @property {{name: string, origin: string}[]} secrets those that are not stored yet
 * @property {string[]} suggestions lines that may prove that it worked
 * @property {string[]} cautions
 */

/** @typedef {{provider: string, base_url: string}} LocalServer */
/** @typedef {LocalServer & {model: string}} LocalModel */
/** @typedef {{name: string, origin: string}} Secret */
/** @typedef {{status: string, detail?: string}} Link */

export {};
