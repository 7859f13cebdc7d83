// Houses, trees and flowers. They are only for show, so the server knows nothing of them.
import { $, make, picture, place } from './elements.js';
import { HALF_HEIGHT, HALF_WIDTH } from './rules.js';

// A fixed seed gives every player the same scenery.
let seed = 7;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;

/** @param {string} name @param {number} x @param {number} y */
function add(name, x, y) {
  const sprite = place(make('div', 'scenery', picture(name)), { x, y });
  sprite.style.setProperty('--hue', `${60 * random() - 25}`);
  $('meadow').append(sprite);
}

for (const x of [-17, -9.5, -3.6, 3.4, 10, 16.5]) add('house', x, -HALF_HEIGHT - 0.4);
for (let i = 0; i < 120; i++) {
  const [x, y] = [(2 * random() - 1) * HALF_WIDTH, (2 * random() - 1) * HALF_HEIGHT];
  const onPath = Math.abs(y) < 1.2 || Math.hypot(x / 4.2, y / 3.2) < 1;
  if (!onPath) add(i % 2 ? 'flower' : 'grass', x, y);
}
for (let y = -HALF_HEIGHT - 10.4; y < HALF_HEIGHT + 12; y += 2.2) {
  for (let x = -HALF_WIDTH - 14; x < HALF_WIDTH + 14; x += 2.8) {
    const outside = Math.abs(x + 0.7) > HALF_WIDTH + 1.5 || y < -HALF_HEIGHT - 1 || y > HALF_HEIGHT + 2;
    if (outside) add(x + 16 * random() < 8 ? 'tree' : 'pine', x + 1.4 * random(), y + random());
  }
}
