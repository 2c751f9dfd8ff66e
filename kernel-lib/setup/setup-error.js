/** A set-up that cannot go on: why, and what the user can do about it. */
export class SetupError extends Error {
  /**
   * @param {string} reason
   * @param {string} remedy
   */
  constructor(reason, remedy) {
    super(`${reason}\n${remedy}`);
    this.reason = reason;
    this.remedy = remedy;
  }
}
