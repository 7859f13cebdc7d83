// The conformance suite runs the vectors of state and events.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PacketReader, checkInput, encodeInputs, readWelcome } from '../../main/js/room-packets.js';

const vectors = JSON.parse(readFileSync(new URL('../../../../api/room-vectors.json', import.meta.url), 'utf8'));
const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(' ', ''), 'hex'));
const readerOf = (hex) => new PacketReader(bytesOf(hex));
const welcome = readWelcome(readerOf(vectors.welcome));

test('the welcome', () => {
  assert.deepEqual({ id: welcome.roomId, rewinds: welcome.rewinds, ticksPerSecond: welcome.ticksPerSecond }, vectors.room);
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
