// The page's copy of how Meadow.java moves a walker. Where the two differ, the server's wins.

/** @typedef {{ x: number, y: number }} Point */

export const SPEED = 5;
export const HALF_WIDTH = 22;
export const HALF_HEIGHT = 5;

/** @param {Point} walker @param {{ dx: number, dy: number }} input @param {number} seconds */
export function walk(walker, { dx, dy }, seconds) {
  const step = (SPEED * seconds) / Math.max(1, Math.hypot(dx, dy));
  walker.x = clamp(walker.x + step * dx, HALF_WIDTH);
  walker.y = clamp(walker.y + step * dy, HALF_HEIGHT);
}

/** @param {number} value @param {number} limit */
export const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));
