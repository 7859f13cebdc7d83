import { drawLoot } from './art/figures.js';
import { attempt, byId } from './dom.js';

/** @import { Client, Pen } from './types.js' */

/** Shows a button for each kind of item, which counts them and drops one. The keys 1 to 3 press them. */
export function showBag(/** @type {Client} */ client) {
  const bag = client.mirror('bag');
  for (const [index, kind] of /** @type {const} */ (['COIN', 'GEM', 'CROWN']).entries()) {
    const items = () => [...bag.values()].filter((item) => item.kind === kind);
    const icon = Object.assign(document.createElement('canvas'), { width: 60, height: 60 });
    const pen = /** @type {Pen} */ (icon.getContext('2d'));
    pen.setTransform(50, 0, 0, 50, 30, 30);
    pen.arc(0, 0, 0.6, 0, 2 * Math.PI);
    pen.clip();
    drawLoot(pen, kind);

    const count = document.createTextNode('');
    const button = Object.assign(document.createElement('button'), { className: 'quiet', title: `Drop a ${kind.toLowerCase()} (key ${index + 1})` });
    button.append(icon, count);
    byId('bag').append(button);

    const update = () => {
      const { length } = items();
      count.data = String(length);
      button.disabled = length === 0;
    };
    update();
    bag.listen({ updated: update });

    /** @type {Set<string>} An item stays in the mirror until the server answers, so a quick second press must pick another. */
    const dropping = new Set();
    button.onclick = async () => {
      const item = items().find(({ id }) => !dropping.has(id))?.id;
      if (!item) return;
      dropping.add(item);
      await attempt(() => client.request('Drop', { item }));
      dropping.delete(item);
    };
    addEventListener('keydown', ({ code }) => document.body.dataset.screen === 'match' && code === `Digit${index + 1}` && button.click());
  }
}
