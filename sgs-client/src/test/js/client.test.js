import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../main/js/client.js';
import { FrameReader, loginFrame } from '../../main/js/frames.js';
import { Session } from '../../main/js/session.js';
import { TransportChoice } from '../../main/js/transport-choice.js';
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

test('a redirect to a dead node is asked for again, up to the limit', async () => {
  const redirectToB1 = Uint8Array.of(0, 8, 0x13, 0, 1, 0x62, 0, 0, 0, 1);
  const dialled = [];
  const dial = async (server, tries, { onbytes }) => {
    dialled.push(server);
    if (server !== null) throw new Error('Nobody listens.');
    return { link: { send: () => onbytes(redirectToB1), close() {} }, transport: 'ws' };
  };
  const login = new Promise((resolve, reject) => new Session(new Client({ url }), dial, new TransportChoice(['ws'], 1), null).logIn(Uint8Array.of(0), { resolve, reject }));
  await assert.rejects(login, /Nobody listens/);
  assert.deepEqual(dialled, Array(16).fill([null, 'b:1']).flat());
});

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

test('frames are found wherever the stream is cut', () => {
  const login = [0, 12, 0x10, 5, 0, 3, 0x61, 0x6e, 0x6e, 0, 2, 0x70, 0x77, 1];
  assert.deepEqual([...loginFrame('ann', 'pw')], login);
  const stream = Uint8Array.from([...login, 0, 1, 0x40]);
  for (let cut = 0; cut <= stream.length; cut++) {
    const reader = new FrameReader();
    const frames = [...reader.read(stream.slice(0, cut)), ...reader.read(stream.slice(cut))];
    assert.deepEqual(frames.map(([opcode, body]) => [opcode, ...body]), [login.slice(2), [0x40]]);
  }
});
