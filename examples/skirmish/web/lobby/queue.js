import { byId, onClick, setText, tell } from '../dom.js';

/** @import { Client } from '../types.js' */

/** Shows Play, or while the player waits, the queue's status and Cancel. */
export function showQueue(/** @type {Client} */ client) {
  const queue = client.mirror('queue');
  queue.listen({
    updated() {
      const status = queue.get('doubles');
      byId('play').hidden = Boolean(status);
      byId('cancel').hidden = !status;
      const wait = status?.typicalWaitSeconds ? ` · usually ${Math.ceil(status.typicalWaitSeconds)} s` : '';
      setText('status', status ? `Finding a match · ${status.waiting} waiting${wait}` : '');
    },
  });
  client.on('LeftQueue', ({ reason }) => {
    if (reason === 'PARTY_CHANGED') tell('Your party changed, so it has left the queue.');
    if (reason === 'TIMED_OUT') tell('No match was found. Try again.');
  });
  onClick('play', () => client.request('Play', {}));
  onClick('cancel', () => client.request('LeaveQueue', {}));
}
