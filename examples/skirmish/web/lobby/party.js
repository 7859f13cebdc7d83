import { byId, make, onClick, onSubmit, row, setText } from '../dom.js';

/** @import { Client } from '../types.js' */

/** Shows the party's code and roster, and the buttons that suit its leader or a member. Returns what shows them again. */
export function showParty(/** @type {Client} */ client, /** @type {() => string} */ myId) {
  const party = client.mirror('party');
  const update = () => {
    const me = party.get(myId());
    byId('lobby').dataset.role = !me ? 'alone' : me.leader ? 'leader' : 'member';
    setText('code', [...party.maps][0] ?? '');
    setText('ready', me?.ready ? 'Not ready' : 'Ready');
    const members = [...party.values()].map(({ name, leader, ready }) =>
      row(name, make('small', { className: leader || ready ? 'good' : '' }, leader ? 'leader' : ready ? 'ready' : 'not ready')),
    );
    byId('roster').replaceChildren(...members);
  };
  party.listen({ updated: update });

  onClick('create-party', () => client.request('CreateParty', {}));
  onSubmit('join-party', () => client.request('JoinParty', { code: byId('party-code').value }));
  onClick('ready', () => client.request('SetReady', { ready: !party.get(myId())?.ready }));
  onClick('play-private', () => client.request('PlayPrivate', {}));
  onClick('leave-party', () => client.request('LeaveParty', {}));
  return update;
}
