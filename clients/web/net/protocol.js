// Types for the parts of the server's events that the page reads. docs/protocol.md and docs/sessions.md define them.

/** @typedef {{type: string, [field: string]: any}} Message */
/** @typedef {{nodes: number, ms: number}} Budget */
/** @typedef {Budget & {stopped_by: string | null}} Search */
/** @typedef {{action: string, text: string}} Order */
/** @typedef {Order & {name: string, args: Record<string, string>, objects: string[]}} Choice */
/** @typedef {{name: string, title: string, text: string, points: number}} Achievement */
/** @typedef {{name: string, type: string, types: string[], title: string}} WorldObject */
/** @typedef {{name: string, parameters: string[], static: boolean}} Predicate */
/** @typedef {{add: string[], remove: string[]}} Difference */
/** @typedef {{goal: string, text: string}} Goal */
/** @typedef {{variety: number, fair: boolean, suspense: boolean}} Direction */
/** @typedef {Goal & {character: string, blow: number, persisted: boolean}} Scheme */
/** @typedef {{name: string, number: number, title: string, text: string}} Chapter */

/**
 * @typedef {object} Description
 * @property {string} world
 * @property {string} [world_hash]
 * @property {string} player
 * @property {Goal | null} goal
 * @property {Chapter[]} [chapters]
 * @property {boolean} [scheduled]
 * @property {string[]} [languages]
 * @property {string[]} [players]
 * @property {string[]} [characters] Those who can be mistaken.
 * @property {number} [belief_depth]
 * @property {{text: string}} stakes
 * @property {number} mana
 * @property {number} score_per_step
 * @property {string[]} directors
 * @property {Achievement[]} achievements
 * @property {WorldObject[]} objects
 * @property {Predicate[]} predicates
 * @property {string[]} facts
 */

/**
 * How a game stands, as both `session` and `changed` give it.
 * @typedef {object} Standing
 * @property {number} seq
 * @property {"playing" | "won" | "lost" | "died" | "setback"} status
 * @property {{name: string, text: string} | null} outcome
 * @property {number} score
 * @property {number} mana
 * @property {number} plans
 * @property {number} thwarts
 * @property {number} reports
 * @property {number} steps
 * @property {number} rewind_due
 * @property {number} [clock]
 * @property {Goal | null} [goal] In `changed`, only if it changed.
 * @property {Chapter | null} [chapter] Likewise.
 */

/**
 * @typedef {object} SessionFields
 * @property {string} session
 * @property {string} world
 * @property {string} label
 * @property {number} updated
 * @property {string} director
 * @property {string} mode
 * @property {number} seed
 * @property {string} [language]
 * @property {string[]} [players]
 * @property {{name: string, type: string}[]} objects
 * @property {boolean} world_changed
 * @property {Achievement[]} achievements
 * @property {string[]} facts
 * @property {string[]} aside_facts
 * @typedef {Standing & SessionFields} Session
 */

/**
 * @typedef {object} ChangedFields
 * @property {string} [action]
 * @property {string} [text]
 * @property {boolean} [witnessed]
 * @property {(Order & {witnessed: boolean})[]} [actions] Those of a batch, or those that failed.
 * @property {boolean} [failed]
 * @property {string[]} [applied] What the server did out of sight.
 * @property {Order[]} [happened] Timed events.
 * @property {boolean} [stale]
 * @property {Order} [blocked]
 * @property {boolean} [spared]
 * @property {Order[]} [plan]
 * @property {string[]} [predicted]
 * @property {Goal | null} [predicted_goal]
 * @property {Search} [search]
 * @property {Achievement[]} earned
 * @typedef {Standing & Difference & ChangedFields} Changed
 */

/**
 * @typedef {object} MenuFields
 * @property {number} mana
 * @property {boolean} reaches_goal
 * @property {Standing["status"]} status
 * @property {Order[]} plan
 * @property {Choice[]} actions
 * @property {string[]} look
 * @property {string[]} talk
 * @typedef {Difference & MenuFields} Menu
 */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {string} action
 * @property {string[]} agents
 * @property {string} text
 * @property {boolean} player
 * @property {boolean} witnessed
 * @property {boolean} [foreshadowing]
 * @property {{character: string, text: string, mistaken?: string[]}[]} reasons
 */

/**
 * @typedef {object} Conflict
 * @property {number} step
 * @property {string} blocked
 * @property {number | null} plan_index
 * @property {number | null} intended_index
 * @property {string} fact
 * @property {string} text
 */

/**
 * @typedef {object} Story
 * @property {string} outcome
 * @property {string} director
 * @property {boolean} proven
 * @property {{goals_achieved: number, plan_executed: number, length: number, goals_attempted: number}} rank
 * @property {{from: number, to: number, fact: string}[]} links
 * @property {{after: number, steps: string[], step_texts: {text: string}[], believers?: string[]}[]} intended
 * @property {Conflict[]} conflicts
 * @property {Scheme} [scheme]
 * @property {boolean} [fair]
 * @property {number} [ways_out]
 * @property {Order[]} [way_out]
 * @property {Order} [spoiled] The plan's next step, and why it cannot run.
 * @property {Search} search
 */

/**
 * One change to a session, with the events that answered it. Only a change made by this page has its `budget`.
 * @typedef {object} Entry
 * @property {string} kind
 * @property {Message[]} events
 * @property {string[]} [facts]
 * @property {string[]} [plan]
 * @property {number} [steps]
 * @property {string} [decision]
 * @property {Budget} [budget]
 */

/**
 * @param {Message[]} events
 * @param {string} type
 * @returns {any[]}
 */
export const all = (events, type) => events.filter((event) => event.type === type);

/**
 * @param {Message[]} events
 * @param {string} type
 * @returns {any}
 */
export const first = (events, type) => events.find((event) => event.type === type);
