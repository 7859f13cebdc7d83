import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../main/js/client.js';
import { Player, text, url } from './player.js';

for (const transport of ['ws', 'sse', 'poll']) {
  const options = { transports: [transport] };

  test(`${transport}: every message is answered, in order, before the logout`, async () => {
    const player = await Player.join(`order-${transport}`, options);
    assert.equal(player.client.transport, transport);
    const large = Array.from({ length: 12 }, (_, i) => `${i}`.padEnd(65_524, 'x'));
    const messages = ['', ...Array.from({ length: 500 }, (_, i) => `${i}`), ...large];
    messages.forEach((message) => player.client.send(message));
    player.client.logout();
    await player.expect(...messages.map((message) => `message ${message}`), 'left lobby', 'disconnected true');
    assert.equal(player.client.connected, false);
  });

  test(`${transport}: a refusal gives its reason, and the client can try again`, async () => {
    const player = new Player(options);
    await assert.rejects(player.client.login('banned'), /refused/i);
    const name = `Zoë\0☃😀${transport}`;
    await player.client.login(name);
    player.client.send('name');
    player.client.send('kick');
    await player.expect('joined lobby', `message ${name}`, 'left lobby', 'disconnected false');
    assert.throws(() => player.client.send('late'), /not connected/);
  });
}

test('players on all transports share a channel', async () => {
  const players = [];
  for (const transport of ['ws', 'sse', 'poll']) players.push(await Player.join(transport, { transports: [transport] }));
  for (const speaker of players) {
    speaker.channel.send(`from ${speaker.client.transport}`);
    for (const player of players) await player.expect(`lobby from ${speaker.client.transport}`);
  }
  for (const player of players) {
    player.client.send('leave');
    await player.expect('left lobby');
    assert.throws(() => player.channel.send('late'), /left that channel/);
    player.client.logout();
    await player.expect('disconnected true');
  }
});

test('callbacks set just after the login miss nothing, and get a buffer of their own', async () => {
  const client = new Client({ url });
  await client.login('late');
  assert.equal((await new Promise((resolve) => (client.onjoin = resolve))).name, 'lobby');
  client.send(new DataView(new TextEncoder().encode('[view]').buffer, 1, 4));
  assert.equal(text((await new Promise((resolve) => (client.onmessage = resolve))).buffer), 'view');
  assert.throws(() => client.send(new Uint8Array(65_535)), /Send less/);
  assert.throws(() => client.send({}), TypeError);
  assert.throws(() => Array.from({ length: 200 }, () => client.send(new Uint8Array(60_000))), /8 MiB/);
  await assert.rejects(client.login('twice'), /already/);
  client.logout();
  await new Promise((resolve) => (client.ondisconnect = resolve));
});

test('without a WebSocket class it streams', async () => {
  const player = await Player.join('plain', { WebSocket: null });
  assert.equal(player.client.transport, 'sse');
  await player.leave();
});

test('a logout cancels a login', async () => {
  const client = new Client({ url });
  const login = client.login('hasty');
  client.logout();
  await assert.rejects(login, /cancelled/);
});

test('bad options are named', () => {
  assert.throws(() => new Client(), /url/);
  assert.throws(() => new Client({ url: 'localhost:8080' }), /url/);
  assert.throws(() => new Client({ url, transports: ['tcp'] }), /'ws', 'sse' and 'poll'/);
});
