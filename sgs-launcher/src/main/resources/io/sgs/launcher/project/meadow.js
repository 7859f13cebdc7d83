// Shows the room: a sprite for each entity in view, which follows it from frame to frame.
import { $, make, picture, place } from './elements.js';
import { walk } from './rules.js';
import { direction } from './steering.js';

/** @import { RoomClient } from './sgs/rooms.js' */
/** @import { Rooms } from './api.js' */

/** @type {Map<number, HTMLElement>} The keys are the entities' ids. */
const sprites = new Map();

/**
 * @param {RoomClient<Rooms['Meadow']>} room
 * @param {(player: string) => string} nameOf
 * @param {(player: string) => void} onTap
 */
export function showMeadow(room, nameOf, onTap) {
  const walkers = room.entities('Walker');
  const pickups = room.entities('Pickup');

  // The player's own walker moves at once, without waiting for the server.
  room.input = () => direction(walkers.mine);
  walkers.predict((walker, input) => walk(walker, input, 1 / room.ticksPerSecond));

  walkers.onadded = (walker) => {
    const body = make('button', '', make('b', ''), picture('walker'));
    body.onclick = () => onTap(walker.player);
    body.inert = walkers.isMine(walker);
    const sprite = make('div', walkers.isMine(walker) ? 'walker me' : 'walker', body);
    sprite.dataset.player = walker.player;
    sprite.style.setProperty('--hue', `${hueOf(walker.player)}`);
    sprites.set(walker.id, $('meadow').appendChild(sprite));
  };
  pickups.onadded = (pickup) => {
    const sprite = make('div', 'pickup', picture(`${pickup.item}`));
    sprites.set(pickup.id, $('meadow').appendChild(place(sprite, pickup)));
  };
  walkers.onremoved = pickups.onremoved = (/** @type {{ id: number }} */ { id }) => {
    sprites.get(id)?.remove();
    sprites.delete(id);
  };

  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    room.update();
    for (const walker of walkers) {
      const sprite = /** @type {HTMLElement} */ (sprites.get(walker.id));
      const before = sprite.style.translate;
      place(sprite, walker);
      sprite.classList.toggle('walking', sprite.style.translate !== before);
      sprite.classList.toggle('away', walker.away);
      const label = /** @type {HTMLElement} */ (sprite.querySelector('b'));
      const name = nameOf(walker.player);
      if (label.textContent !== name) label.textContent = name;
    }
    if (walkers.mine) $('meadow').style.translate = `${-walkers.mine.x}em ${-walkers.mine.y}em`;
  });
}

/** Shows a player's words over their head, if they are in view. @param {string} player @param {string} text */
export function showBubble(player, text) {
  const sprite = [...sprites.values()].find((each) => each.dataset.player === player);
  sprite?.querySelector('q')?.remove();
  sprite?.append(make('q', '', text));
}

/** A player has the same colour on every screen. @param {string} player */
const hueOf = (player) => [...player].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0) * 47) % 360, 0);
