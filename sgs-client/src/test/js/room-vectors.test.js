import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { MalformedPacketError, PacketReader, checkInput, encodeInputs, readEvents, readWelcome } from '../../main/js/room-packets.js';
import { StateDecoder, fieldOf } from '../../main/js/room-state.js';

const vectors = JSON.parse(readFileSync(new URL('../../../../api/room-vectors.json', import.meta.url), 'utf8'));
const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(' ', ''), 'hex'));
const readerOf = (hex) => new PacketReader(bytesOf(hex));
const welcome = readWelcome(readerOf(vectors.welcome));

const describe = (state) => ({
  id: state.id,
  kind: state.kind.name,
  owned: state.owned,
  fields: Object.fromEntries(state.kind.fields.map(({ name }, i) => [name, fieldOf(state, i)])),
});

test('the welcome', () => {
  assert.deepEqual({ id: welcome.roomId, rewinds: welcome.rewinds, ticksPerSecond: welcome.ticksPerSecond }, vectors.room);
});

for (const { name, steps } of vectors.state) {
  test(name, () => {
    const decoder = new StateDecoder(welcome.entities);
    const known = new Map();
    for (const { packet, malformed, ...expected } of steps) {
      if (malformed) return assert.throws(() => decoder.read(readerOf(packet)), MalformedPacketError);
      for (const { id, state } of decoder.read(readerOf(packet))?.changes ?? []) state ? known.set(id, describe(state)) : known.delete(id);
      const entities = [...known.values()].sort((one, other) => one.id - other.id);
      assert.deepEqual({ entities, newest: decoder.newest, missed: decoder.missed }, expected);
    }
  });
}

test('events', () => {
  assert.deepEqual(readEvents(readerOf(vectors.events.packet), welcome.events), vectors.events.expected);
});

test('inputs', () => {
  for (const { packet, ...contents } of vectors.inputs) assert.deepEqual(encodeInputs(7, welcome.input, contents), bytesOf(packet));
});

test('an input that the server would refuse is never sent', () => {
  assert.deepEqual(checkInput(welcome.input, { dx: 0.1 }), [Math.fround(0.1), false, null, 0, 0]);
  for (const input of [{ dx: 1.01 }, { dx: NaN }, { dx: '1' }, { fire: 1 }, { weapon: 'AXE' }, { target: 0.5 }]) {
    assert.throws(() => checkInput(welcome.input, input), new RegExp(`RangeError: Input.${Object.keys(input)} is`));
  }
});
