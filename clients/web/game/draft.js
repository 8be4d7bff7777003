/** A plan that is being made. Each edit makes a new one, which remembers the one before for Undo. */
export class Draft {
  /**
   * @param {string[]} steps
   * @param {Draft} [previous]
   */
  constructor(steps = [], previous = undefined) {
    this.steps = steps;
    this.previous = previous;
  }

  /** The steps that the last edit threw away. */
  get discarded() {
    return this.previous && !this.previous.#begins(this.steps) ? this.previous.steps : [];
  }

  /** @param {string} action */
  with(action) {
    return new Draft([...this.steps, action], this);
  }

  /** @param {string[]} actions They are undone together. */
  withAll(actions) {
    return actions.length > 0 ? new Draft([...this.steps, ...actions], this) : this;
  }

  /**
   * Steps that only go on from this plan are undone one by one, and any others at once.
   * @param {string[]} steps
   * @returns {Draft}
   */
  replacedBy(steps) {
    if (!this.#begins(steps)) return new Draft(steps, this);
    return steps.slice(this.steps.length).reduce((draft, action) => draft.with(action), /** @type {Draft} */ (this));
  }

  /**
   * @param {number} length Less than its own.
   * @returns {Draft}
   */
  cutTo(length) {
    const { previous = new Draft(), steps } = this;
    const goesOn = previous.#begins(steps) && previous.steps.length > length;
    return goesOn ? previous.cutTo(length) : previous.replacedBy(steps.slice(0, length));
  }

  /** @param {string[]} steps */
  #begins(steps) {
    return this.steps.every((action, at) => steps[at] === action);
  }
}
