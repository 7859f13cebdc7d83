// The rules that the page predicts with. They follow Terrain.java, Fighter.java and Rifle.java.

/** @import { Fighter, Input, Point } from './types.js' */

export const SIZE = 64;
export const VIEW_RADIUS = 20;
export const PILLAR_RADIUS = 1.5;
export const FIGHTER_RADIUS = 0.6;
export const MONSTER_RADIUS = 0.7;
export const FULL_HEALTH = 100;
const PILLAR_SPACING = 16;
const STRIDE = 7 / 20;
const RELOAD_TICKS = 4;
const RANGE = 14;

const rows = Array.from({ length: SIZE / PILLAR_SPACING }, (_, row) => (row + 0.5) * PILLAR_SPACING);
export const PILLARS = rows.flatMap((y) => rows.map((x) => ({ x, y })));

/** Whether an input makes a fighter shoot. */
export function fires(/** @type {Fighter} */ fighter, /** @type {Input} */ input) {
  return fighter.alive && input.fire && fighter.reload <= 1;
}

/** Applies one input. */
export function obey(/** @type {Fighter} */ fighter, /** @type {Input} */ input) {
  if (!fighter.alive) return;
  const stride = STRIDE / Math.max(1, Math.hypot(input.dx, input.dy));
  fighter.x = withinWalls(fighter.x + input.dx * stride);
  fighter.y = withinWalls(fighter.y + input.dy * stride);
  const outX = fighter.x - nearestPillar(fighter.x);
  const outY = fighter.y - nearestPillar(fighter.y);
  const distance = Math.hypot(outX, outY);
  const overlap = PILLAR_RADIUS + FIGHTER_RADIUS - distance;
  if (overlap > 0 && distance > 0) {
    fighter.x += (outX / distance) * overlap;
    fighter.y += (outY / distance) * overlap;
  }
  fighter.aim = input.aim;
  fighter.reload = fires(fighter, input) ? RELOAD_TICKS : Math.max(0, fighter.reload - 1);
}

/**
 * Returns how far a shot goes among what is on the screen. The server judges it by the same picture.
 * @param {Point} from
 * @param {number} aim
 * @param {Point[]} monsters
 * @param {Point[]} opponents
 */
export function reach(from, aim, monsters, opponents) {
  const distanceTo = (/** @type {number} */ radius) => (/** @type {Point} */ { x, y }) => {
    const along = (x - from.x) * Math.cos(aim) + (y - from.y) * Math.sin(aim);
    const aside = (x - from.x) * Math.sin(aim) - (y - from.y) * Math.cos(aim);
    if (along < 0 || Math.abs(aside) > radius) return Infinity;
    return Math.max(0, along - Math.sqrt(radius ** 2 - aside ** 2));
  };
  return Math.min(
    RANGE,
    ...PILLARS.map(distanceTo(PILLAR_RADIUS)),
    ...monsters.map(distanceTo(MONSTER_RADIUS)),
    ...opponents.map(distanceTo(FIGHTER_RADIUS)),
  );
}

function withinWalls(/** @type {number} */ coordinate) {
  return Math.max(FIGHTER_RADIUS, Math.min(SIZE - FIGHTER_RADIUS, coordinate));
}

function nearestPillar(/** @type {number} */ coordinate) {
  return (Math.floor(coordinate / PILLAR_SPACING) + 0.5) * PILLAR_SPACING;
}
