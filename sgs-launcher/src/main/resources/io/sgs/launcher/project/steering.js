// Turns the arrow keys, a tap or a drag into the direction in which the player wants to walk.
import { $ } from './elements.js';
import { clamp, HALF_HEIGHT, HALF_WIDTH } from './rules.js';

/** @import { Point } from './rules.js' */

const keys = new Set();
/** @type {PointerEvent | null} The finger or mouse button that is down. */
let pointer = null;
/** @type {Point | null} */
let target = null;

addEventListener('keydown', (event) => {
  if (event.key.startsWith('Arrow') && !document.activeElement?.matches('input')) keys.add(event.key);
});
addEventListener('keyup', (event) => keys.delete(event.key));
addEventListener('blur', () => keys.clear());

$('ground').onpointerdown = (event) => {
  $('ground').setPointerCapture(event.pointerId);
  aimAt((pointer = event));
};
$('ground').onpointermove = (event) => (pointer &&= event);
$('ground').onlostpointercapture = () => (pointer = null);

function aimAt(/** @type {PointerEvent} */ { clientX, clientY }) {
  // This element has the meadow's middle as its corner, and is one metre wide.
  const { left, top, width } = $('meadow').getBoundingClientRect();
  target = { x: clamp((clientX - left) / width, HALF_WIDTH), y: clamp((clientY - top) / width, HALF_HEIGHT) };
}

/** @param {Point | undefined} from Where the player stands. */
export function direction(from) {
  // The view moves under a finger that stays down, so the walker keeps going.
  if (pointer) aimAt(pointer);
  if (from && target && keys.size === 0) {
    const [dx, dy] = [target.x - from.x, target.y - from.y];
    const distance = Math.hypot(dx, dy);
    if (distance > 0.3) return { dx: dx / distance, dy: dy / distance };
  }
  target = null;
  return { dx: +keys.has('ArrowRight') - +keys.has('ArrowLeft'), dy: +keys.has('ArrowDown') - +keys.has('ArrowUp') };
}
