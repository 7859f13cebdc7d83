import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../main/js/client.js';
import { concat, long } from '../../main/js/frames.js';
import { Ledger } from '../../main/js/ledger.js';
import { Resumer } from '../../main/js/resumer.js';
import { Player, order, url } from './player.js';

for (const [seed, transport] of ['ws', 'sse', 'poll'].entries()) {
  const options = { resume: true, transports: [transport] };

  test(`${transport}: cuts and a restart lose, repeat and reorder nothing (seed ${seed})`, async () => {
    const player = await Player.join(`cut-${transport}`, options);
    const links = [];
    player.client.onreconnecting = () => links.push('down');
    player.client.onreconnected = () => links.push('up');
    await order(seed);
    const expected = [];
    for (let i = 0; i < 150; i++) {
      const text = `${i}`.padEnd((i * 37) % 200, 'x');
      (i % 3 ? player.client : player.channel).send(text);
      expected.push(`${i % 3 ? 'message' : 'lobby'} ${text}`);
      if (i === 75) await order('restart');
      if (expected.length > 15) await player.expect(expected.shift());
    }
    await player.expect(...expected);
    await order('calm');
    player.client.send('last');
    await player.expect('message last');
    await player.leave();
    // A polled link mends its own cuts, and only the restart ends it.
    assert.match(links.join(''), transport === 'poll' ? /^(downup)+$/ : /^(downup){3,}$/);
  });
}

test('a silent link is replaced', async () => {
  const player = await Player.join('silent', { resume: true, heartbeatMillis: 300 });
  await order('silence');
  player.client.send('swallowed');
  await player.expect('reconnecting', 'reconnected', 'message swallowed');
  await player.leave();
  await order('calm');
});

test('only reliable messages and a logout wait for the next link', async () => {
  const player = await Player.join('waiting', { resume: true });
  player.client.sendUnreliable('fresh');
  player.channel.sendUnreliable('fresh');
  await player.expect('message fresh', 'lobby fresh');
  await order('close');
  await player.expect('reconnecting');
  player.client.sendUnreliable('stale');
  player.channel.sendUnreliable('stale');
  player.client.send('kept');
  player.client.logout();
  await order('open');
  await player.expect('reconnected', 'message kept', 'left lobby', 'disconnected true');
});

test('the queue has a limit, and so has patience', async () => {
  const player = await Player.join('impatient', { resume: true, patienceMillis: 300 });
  await order('close');
  await player.expect('reconnecting');
  for (let i = 0; i < 128; i++) player.client.send(new Uint8Array(65_533));
  assert.throws(() => player.client.send(''), /8 MiB/);
  await player.expect('left lobby', 'disconnected false');
  assert.match(player.reason, /within 300 ms/);
  await order('open');
});

test('a forced logout does not wait for a link', async () => {
  const player = await Player.join('forceful', { resume: true });
  await order('close');
  await player.expect('reconnecting');
  player.client.logout({ force: true });
  await player.expect('left lobby', 'disconnected false');
  await order('open');
});

test('bad options are named', () => {
  assert.throws(() => new Client({ url, resume: 'yes' }), /true or false/);
  assert.throws(() => new Client({ url, storageKey: 'game' }), /needs resume/);
  assert.throws(() => new Client({ url, resume: true, patienceMillis: Infinity }), /patienceMillis/);
  assert.throws(() => new Client({ url, resume: true }).restore(), /storageKey/);
});

test('a busy client acknowledges after 128 messages, without waiting for its timer', () => {
  const sent = [];
  const resumer = new Resumer(new Ledger(new Uint8Array(1), 0), {}, { send: (bytes) => sent.push(bytes.at(-1)) });
  for (let position = 1n; position <= 130n; position++) {
    resumer.count(new Uint8Array(1));
    resumer.progress(concat([long(position), long(0n)]));
  }
  resumer.stop();
  assert.deepEqual(sent, [128]);
});
