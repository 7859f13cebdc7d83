// The map that the server sends. The page repeats the server's scenery tests only to act without
// waiting for an answer; the server has the last word.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ kind: string, height: number, x: number, y: number, radius: number }} Circle */
/** @typedef {{ kind: string, height: number, left: number, top: number, right: number, bottom: number }} Box */

const WALK_HEIGHT = 0.5;
const THROW_HEIGHT = 0.8;
const ELBOW_ROOM = 0.5;
const MIDDLE = { x: 16, y: 32 };

export const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(b.x - a.x, b.y - a.y);

/** The point that far along the line, but not past its end. */
export function towards(/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ length) {
  const part = length / distance(from, to);
  return part < 1 ? { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part } : to;
}

/** How far a ray along the unit vector `d` goes before it hits. */
function hit(/** @type {Circle | Box} */ shape, /** @type {Point} */ from, /** @type {Point} */ d) {
  if ('radius' in shape) {
    const ahead = (shape.x - from.x) * d.x + (shape.y - from.y) * d.y;
    const aside = (shape.x - from.x) * d.y - (shape.y - from.y) * d.x;
    if (ahead <= 0 || Math.abs(aside) >= shape.radius) return Infinity;
    return Math.max(0, ahead - Math.sqrt(shape.radius ** 2 - aside ** 2));
  }
  const xs = [(shape.left - from.x) / d.x, (shape.right - from.x) / d.x];
  const ys = [(shape.top - from.y) / d.y, (shape.bottom - from.y) / d.y];
  const enter = Math.max(Math.min(...xs), Math.min(...ys));
  const leave = Math.min(Math.max(...xs), Math.max(...ys));
  return enter < leave && enter + leave > 0 ? Math.max(0, enter) : Infinity;
}

export function contains(/** @type {Circle | Box} */ shape, /** @type {Point} */ { x, y }) {
  return 'radius' in shape
    ? distance(shape, { x, y }) < shape.radius
    : x > shape.left && x < shape.right && y > shape.top && y < shape.bottom;
}

/** Points that a walk around the shape may pass through. */
function corners(/** @type {Circle | Box} */ shape) {
  if ('radius' in shape) {
    const count = 6 + 2 * Math.floor(shape.radius);
    return Array.from({ length: count }, (_, i) => ({
      x: shape.x + (shape.radius + 0.9) * Math.cos((2 * Math.PI * i) / count),
      y: shape.y + (shape.radius + 0.9) * Math.sin((2 * Math.PI * i) / count),
    }));
  }
  return [shape.left - 0.7, shape.right + 0.7].flatMap((x) => [shape.top - 0.7, shape.bottom + 0.7].map((y) => ({ x, y })));
}

/** @returns {Circle | Box} */
function parse(/** @type {string} */ line) {
  const [kind, ...words] = line.trim().split(/\s+/);
  const [height, a, b, c, d] = words.map(Number);
  return words.length === 4 ? { kind, height, x: a, y: b, radius: c } : { kind, height, left: a, top: b, right: c, bottom: d };
}

export class Valley {
  /** @param {string} map */
  constructor(map) {
    this.shapes = map.split('\n').filter((line) => line.trim()).map(parse);
    this.corners = this.shapes.flatMap(corners).filter((point) => this.#isOpen(point));
    const walls = this.shapes.filter((shape) => shape.kind === 'hill' && 'left' in shape);
    const room = (/** @type {number} */ x, /** @type {number} */ y) => Math.min(...walls.map((wall) => hit(wall, MIDDLE, { x, y })));
    this.bounds = { left: MIDDLE.x - room(-1, 0), top: MIDDLE.y - room(0, -1), right: MIDDLE.x + room(1, 0), bottom: MIDDLE.y + room(0, 1) };
  }

  /** Where a walk ends: at its destination, or just short of what is in the way. */
  clip(/** @type {Point} */ from, /** @type {Point} */ to) {
    return towards(from, to, Math.max(0, this.#view(from, to, WALK_HEIGHT) - ELBOW_ROOM));
  }

  canThrow(/** @type {Point} */ from, /** @type {Point} */ to) {
    return this.#view(from, to, THROW_HEIGHT) > distance(from, to);
  }

  /** The first stop on the shortest way to the goal; with no way, the goal itself. */
  nextStop(/** @type {Point} */ from, /** @type {Point} */ goal) {
    if (!this.#isOpen(goal) || this.#view(from, goal, WALK_HEIGHT) > distance(from, goal)) return goal;
    // Dijkstra's search, backwards from the goal.
    const open = [goal, ...this.corners, from].map((point, i) => ({ point, cost: i === 0 ? 0 : Infinity, next: goal }));
    for (;;) {
      const [best] = open.sort((a, b) => a.cost - b.cost || 0).splice(0, 1);
      if (best.point === from || best.cost === Infinity) return best.next;
      for (const node of open) {
        const length = distance(node.point, best.point);
        if (best.cost + length < node.cost && length > 0.1 && this.#view(node.point, best.point, WALK_HEIGHT) > length) {
          node.cost = best.cost + length;
          node.next = best.point;
        }
      }
    }
  }

  #isOpen(/** @type {Point} */ point) {
    return !this.shapes.some((shape) => shape.height > WALK_HEIGHT && contains(shape, point));
  }

  #view(/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ height) {
    const length = distance(from, to);
    const direction = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    return Math.min(...this.shapes.map((shape) => (length > 0 && shape.height > height ? hit(shape, from, direction) : Infinity)));
  }
}
