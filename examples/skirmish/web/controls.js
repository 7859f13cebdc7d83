/** @import { Input, Point } from './types.js' */

/** @typedef {{ pointerId: number, from: Point, to: Point }} Stick A thumb, and where it came down. */

export const STICK_PIXELS = 44;

/** Turns the keyboard, the mouse and two thumbs into inputs. The fighter is in the middle of the canvas. */
export class Controls {
  aim = 0;
  /** @type {{ move: Stick | null, aim: Stick | null }} */
  sticks = { move: null, aim: null };
  /** @type {Set<string>} */
  #keys = new Set();
  #firing = false;
  /** A click that starts and ends between two ticks still fires. */
  #clicked = false;

  constructor(/** @type {HTMLCanvasElement} */ canvas) {
    addEventListener('keydown', (event) => this.#keys.add(event.code));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    // A key that is let go in another window sends this one no event.
    addEventListener('blur', () => this.#keys.clear());
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    };
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
  }

  /** @returns {Input} */
  takeInput() {
    const held = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => this.#keys.has(code)));
    const { x, y } = this.sticks.move
      ? tilt(this.sticks.move)
      : {
          x: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
          y: held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
        };
    const fire = this.#firing || this.#clicked || this.sticks.aim !== null;
    this.#clicked = false;
    return { dx: x, dy: y, aim: this.aim, fire };
  }

  #press(/** @type {PointerEvent} */ event) {
    const { pointerId, x, y } = event;
    if (event.pointerType === 'touch') {
      this.sticks[x < innerWidth / 2 ? 'move' : 'aim'] = { pointerId, from: { x, y }, to: { x, y } };
    } else {
      this.#firing = this.#clicked = true;
      this.#move(event);
    }
  }

  #move(/** @type {PointerEvent} */ { pointerType, pointerId, x, y }) {
    const { move, aim } = this.sticks;
    if (pointerType !== 'touch') {
      this.aim = Math.atan2(y - innerHeight / 2, x - innerWidth / 2);
    } else if (pointerId === move?.pointerId) {
      move.to = { x, y };
    } else if (pointerId === aim?.pointerId) {
      aim.to = { x, y };
      this.aim = Math.atan2(y - aim.from.y, x - aim.from.x);
    }
  }

  #release(/** @type {PointerEvent} */ { pointerId }) {
    this.#firing = false;
    if (pointerId === this.sticks.move?.pointerId) this.sticks.move = null;
    if (pointerId === this.sticks.aim?.pointerId) this.sticks.aim = null;
  }
}

/** Returns how far a stick is pushed, as a vector no longer than 1. */
export function tilt(/** @type {Stick} */ { from, to }) {
  const length = Math.max(STICK_PIXELS, Math.hypot(to.x - from.x, to.y - from.y));
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}
