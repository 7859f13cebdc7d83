/** @import { Point, Valley } from './valley.js' */

/** Pixels kept free for the hint above the valley and the chat below it. */
const ABOVE = 84;
const BELOW = 56;

/** Fits the whole valley on the screen, lengthwise, with the player's end at the left or the bottom. */
export class Camera {
  #wide;
  #turn;
  #middle;
  #origin;

  /**
   * @param {Valley['bounds']} bounds
   * @param {number} width
   * @param {number} height
   * @param {boolean} asBlue
   */
  constructor({ left, top, right, bottom }, width, height, asBlue) {
    this.#wide = width > height;
    this.#turn = asBlue ? -1 : 1;
    this.#middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    const spare = Math.min(1, height / 640);
    this.#origin = { x: width / 2, y: (height + (ABOVE - BELOW) * spare) / 2 };
    const [across, down] = this.#wide ? [bottom - top + 5, right - left] : [right - left + 1, bottom - top];
    const fitDown = (height - (ABOVE + BELOW) * spare) / down;
    // Pixels per map unit. The ground is seen at a slant, so a unit down is the shorter.
    this.scaleX = Math.min(width / across, fitDown / 0.62);
    this.scaleY = Math.min(fitDown, this.scaleX * 0.9);
    /** Pixels per unit for things that stand up. They are drawn larger than life on a phone. */
    this.unit = Math.max(this.scaleX * 0.95, Math.min(this.scaleX * 1.15, 17));
  }

  toScreen(/** @type {Point} */ point) {
    const x = (point.x - this.#middle.x) * this.#turn;
    const y = (point.y - this.#middle.y) * this.#turn;
    const [across, down] = this.#wide ? [-y, x] : [x, y];
    return { x: this.#origin.x + across * this.scaleX, y: this.#origin.y + down * this.scaleY };
  }

  toGround(/** @type {Point} */ pixel) {
    const across = (pixel.x - this.#origin.x) / this.scaleX;
    const down = (pixel.y - this.#origin.y) / this.scaleY;
    const [x, y] = this.#wide ? [down, -across] : [across, down];
    return { x: this.#middle.x + x * this.#turn, y: this.#middle.y + y * this.#turn };
  }

  /** A box on the ground, in pixels. */
  rectangle(/** @type {Valley['bounds']} */ box) {
    const a = this.toScreen({ x: box.left, y: box.top });
    const b = this.toScreen({ x: box.right, y: box.bottom });
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(b.x - a.x), height: Math.abs(b.y - a.y) };
  }
}
