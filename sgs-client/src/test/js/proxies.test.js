import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Player } from './player.js';
import { startProxy } from './proxy.js';

test('a swallowed upgrade and a buffered stream lead to polling', async (t) => {
  const { url } = await startProxy(t, (request) => request.url === '/sgs/sse' && 'buffer');
  const player = await Player.join('patient', { url, fallbackMillis: 200 });
  assert.equal(player.client.transport, 'poll');
  await player.leave();
});

for (const transport of ['sse', 'poll']) {
  test(`${transport}: lost requests and responses lose and repeat no message`, async (t) => {
    const faults = ['lose response', null, 'lose request', null, 'bad gateway', null];
    const counts = { GET: 0, POST: 0 };
    const { url } = await startProxy(t, ({ url, method }) => url.includes('at=') && faults[counts[method]++ % faults.length]);
    const player = await Player.join(`unlucky-${transport}`, { url, transports: [transport] });
    for (let i = 0; i < 6; i++) {
      player.client.send(`${i}a`);
      player.client.send(`${i}b`);
      await player.expect(`message ${i}a`, `message ${i}b`);
    }
    await player.leave();
    assert.ok(counts.POST > 2 * faults.length);
  });
}

test('a cut stream ends the session', async (t) => {
  const { url, cut } = await startProxy(t);
  const player = await Player.join('cut', { url, transports: ['sse'] });
  cut();
  await player.expect('left lobby', 'disconnected false');
});

test('when nothing gets through, the error is for the player, and its cause names each transport', async (t) => {
  const { url } = await startProxy(t, () => 'lose request');
  const error = await new Player({ url, fallbackMillis: 100 }).client.login('nobody').catch((error) => error);
  assert.equal(error.message, 'Cannot connect to the server.');
  assert.match(error.cause.message, /127\.0\.0\.1.*ws: .*sse: .*poll: /);
  assert.equal(error.cause.errors.length, 3);
});
