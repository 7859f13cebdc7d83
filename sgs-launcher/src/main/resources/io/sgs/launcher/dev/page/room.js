// The chosen player's room: its own fields, its entities, its events and the form for its input.

import { FIRST_ENTITY } from '../room-packets.js';
import { byId, setText } from './dom.js';
import { makeForm } from './form.js';
import { colorOf, drawPlot } from './plot.js';
import { showTables } from './tables.js';

/** @import { Field, Kind } from '../room-packets.js' */
/** @import { Schema, Type } from './form.js' */
/** @import { Player } from './player.js' */

/** @type {{ player: Player, kind: string } | null} What the input form was made for. */
let offered = null;

/** @param {Player | undefined} player */
export function showRoom(player) {
  const welcome = player?.room.roomId ? player.welcome : null;
  byId('room').hidden = !welcome;
  if (!player || !welcome) return setText(byId('room-facts'), 'The chosen player is in none.');
  const { room, roomEvents } = player;
  const link = room.live ? `${Math.round(room.roundTripMillis)} ms round trip, ${Math.round(100 * room.loss)}% loss` : 'waiting for its packets';
  setText(byId('room-facts'), `${room.roomType} ${room.roomId}, ${room.ticksPerSecond} ticks a second, ${link}`);

  const kinds = welcome.entities.slice(FIRST_ENTITY).map(({ name }) => ({ name, view: room.entities(name) }));
  drawPlot(kinds.map(({ view }) => view), room.roomId);
  const entityTables = kinds.map(({ name, view }, i) => {
    const rows = [...view].map(({ id, ...fields }) => /** @type {[string, object]} */ ([view.isMine({ id }) ? `${id} (mine)` : `${id}`, fields]));
    return { title: name, note: `${view.size} in view`, keyTitle: 'id', rows, color: colorOf(i) };
  });
  const own = Object.entries(room.state ?? {}).length > 0;
  showTables(byId('entities'), [
    { title: welcome.entities[0].name, note: own ? "the room's own fields" : 'no synced fields of its own', rows: own ? [['', room.state]] : [] },
    ...entityTables,
    { title: 'Events', note: roomEvents.length > 0 ? 'the newest first' : 'none yet', keyTitle: 'tick', rows: roomEvents },
  ]);

  const kind = JSON.stringify(welcome.input);
  if (offered?.player !== player || offered.kind !== kind) offerInput(player, welcome.input);
  offered = { player, kind };
  byId('input-form').hidden = room.spectator;
  if (!room.input) byId('hold').checked = false;
}

/** @type {(player: Player, kind: Kind) => void} */
function offerInput({ room, inputDraft }, { fields }) {
  /** @type {Schema['types']} An enum goes by the name of its field, which no space can be part of. */
  const types = { 'the input': { kind: 'record', fields: fields.map((field) => ({ name: field.name, type: typeOf(field) })) } };
  for (const { name, constants } of fields) types[name] = { kind: 'enum', constants };
  const { element, read } = makeForm({ kind: 'named', name: 'the input' }, types, inputDraft);
  /** @type {HTMLFormElement} */
  const form = byId('input-form');
  byId('input-fields').replaceChildren(element);
  byId('hold').checked = room.input !== null;
  form.onsubmit = (event) => {
    event.preventDefault();
    room.sendInput(read());
  };
  // While a number is half typed, the last good input goes on being sent.
  form.oninput = ({ target }) => {
    if (!byId('hold').checked) return void (room.input = null);
    if (!(target === byId('hold') ? form.reportValidity() : form.checkValidity())) return;
    const input = read();
    room.input = () => input;
  };
}

/** @type {(field: Field) => Type} */
function typeOf({ name, type, min, max }) {
  if (type === 'enum') return { kind: 'named', name };
  if (type === 'boolean') return { kind: type };
  if (type === 'integer') return { kind: 'integer', min: Math.ceil(Math.max(min, Number.MIN_SAFE_INTEGER)), max };
  return { kind: 'float', min, max };
}
