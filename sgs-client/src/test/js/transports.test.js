import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../main/js/client.js';
import { Opcode, frame, int, long } from '../../main/js/frames.js';
import { Session } from '../../main/js/session.js';
import { TransportChoice } from '../../main/js/transport-choice.js';
import { Player, launchChromium } from './player.js';
import { startProxy } from './proxy.js';

const HOUR_MILLIS = 3_600_000;

test('a resume does not wait for a transport that never worked', async (t) => {
  const proxy = await startProxy(t);
  proxy.upgrades = 'refuse';
  const player = await Player.join('settled', { url: proxy.url, resume: true, fallbackMillis: HOUR_MILLIS });
  proxy.upgrades = 'swallow';
  proxy.cut();
  await player.expect('reconnecting', 'reconnected');
  assert.equal(player.client.transport, 'sse');
  await player.leave();
});

for (const from of ['sse', 'poll']) {
  test(`moving up from ${from} loses, repeats and reorders nothing`, async (t) => {
    const proxy = await startProxy(t);
    proxy.upgrades = 'refuse';
    const player = await Player.join(`up-from-${from}`, { url: proxy.url, resume: true, transports: ['ws', from] });
    assert.equal(player.client.transport, from);
    const links = [];
    player.client.onreconnecting = () => links.push('down');
    player.client.onreconnected = () => links.push(player.client.transport);
    proxy.upgrades = 'pass';

    // Some messages are always under way in each direction, so the move falls among them.
    const expected = [];
    for (let i = 0, afterMove = 0; afterMove < 100; i++) {
      (i % 3 ? player.client : player.channel).send(`${i}`);
      expected.push(`${i % 3 ? 'message' : 'lobby'} ${i}`);
      if (expected.length > 20) await player.expect(expected.shift());
      if (links.includes('ws')) afterMove++;
    }
    await player.expect(...expected);
    await player.leave();
    assert.deepEqual(links, ['down', 'ws']);
  });
}

test('tries at a better transport that fail leave the link alone', async (t) => {
  const proxy = await startProxy(t);
  proxy.upgrades = 'refuse';
  const player = await Player.join('undisturbed', { url: proxy.url, resume: true });
  await proxy.nextUpgrade();
  await proxy.nextUpgrade();
  player.client.send('still here');
  await player.expect('message still here');
  await player.leave();
});

test('each move is tried with no timer, but a try that is turned away waits', async () => {
  const dials = [];
  const dial = async (server, tries, { onbytes }) => {
    dials.push({ server, onbytes });
    return { link: { send() {}, close() {}, unsentBytes: () => 0 }, transport: 'ws' };
  };
  const session = new Session(new Client({ url: 'http://127.0.0.1' }), dial, new TransportChoice(['ws'], 2000), { heartbeatMillis: HOUR_MILLIS });
  const say = (opcode, ...fields) => dials.at(-1).onbytes(frame(opcode, ...fields));
  const moveTo = (port) => say(Opcode.MOVE, [0, 1, 0x62], int(port));
  session.logIn(new Uint8Array(0), { resolve() {}, reject() {} });
  say(Opcode.RESUMABLE_ACCEPTED, int(60_000), [1]);
  await new Promise((resolve) => setTimeout(resolve)); // The caller of login has its turn first.
  moveTo(2);
  say(Opcode.RESUMED, long(0n), [2]);
  moveTo(3);
  moveTo(4);
  session.logout(true);
  assert.deepEqual(dials.map(({ server }) => server), [null, 'b:2', 'b:3']);
});

test('a session that is sent on from WebTransport starts with the transport that worked before it', () => {
  const choice = new TransportChoice(['ws', 'sse', 'poll'], 2000, { hopeful: true, resumable: true });
  choice.worked('sse');
  choice.worked('webtransport');
  assert.equal(choice.toConnect()[0].transport, 'sse');
});

test('a session whose moves to WebTransport keep failing tries ever more seldom', () => {
  const choice = new TransportChoice(['ws'], 2000, { hopeful: true, resumable: true });
  const waits = Array.from({ length: 12 }, () => {
    choice.worked('ws');
    return choice.nextMoveUpMillis();
  });
  assert.ok(waits[11] >= 30_000, `${waits}`);
});

test('the transport that last worked comes first, for longer, and better ones are tried ever more seldom', () => {
  const choice = new TransportChoice(['ws', 'sse', 'poll'], 2000);
  const names = (tries) => tries.map(({ transport, millis }) => `${transport} ${millis}`);
  assert.deepEqual(names(choice.toConnect()), ['ws 2000', 'sse 2000', 'poll 10000']);
  choice.worked('ws');
  assert.deepEqual(names(choice.toConnect()), ['ws 6000', 'sse 2000', 'poll 10000']);
  assert.deepEqual(choice.toMoveUp(), []);
  choice.worked('poll');
  assert.deepEqual(names(choice.toConnect()), ['poll 10000', 'ws 2000', 'sse 2000']);
  assert.deepEqual(names(choice.toMoveUp()), ['ws 10000', 'sse 10000']);

  const waits = Array.from({ length: 30 }, () => choice.nextMoveUpMillis());
  assert.ok(waits[0] <= 1000 && waits[29] >= 30_000 && Math.max(...waits) <= 60_000, `${waits}`);
  choice.worked('ws');
  assert.ok(choice.nextMoveUpMillis() <= 1000);
});

/** Gives a page a resumable client that keeps ten numbered messages under way, and checks their echoes. */
async function startCounting(t, proxy, name) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(proxy.url);
  await page.evaluate(async (name) => {
    const { Client } = await import('/sgs/client.js');
    const client = new Client({ resume: true });
    const state = (window.state = { links: [], echoed: 0, faults: [] });
    let sent = 0;
    client.onreconnecting = () => state.links.push('down');
    client.onreconnected = () => state.links.push(client.transport);
    client.ondisconnect = ({ reason }) => state.faults.push(reason);
    client.onmessage = (bytes) => {
      const echo = new TextDecoder().decode(bytes);
      if (Number(echo) !== state.echoed++) state.faults.push(`${echo} in place of ${state.echoed - 1}`);
      setTimeout(() => client.send(`${sent++}`), 20);
    };
    await client.login(name);
    state.links.push(client.transport);
    while (sent < 10) client.send(`${sent++}`);
  }, name);
  return page;
}

async function expectCountingOnWebSocket(page) {
  await page.waitForFunction(() => window.state.links.at(-1) === 'ws', null, { timeout: 60_000 });
  const echoed = await page.evaluate(() => window.state.echoed);
  await page.waitForFunction((echoed) => window.state.echoed > echoed + 50, echoed);
  assert.deepEqual(await page.evaluate(() => window.state.faults), []);
}

test('Chromium is back on WebSocket after an outage that has made it delay new sockets', async (t) => {
  const proxy = await startProxy(t);
  proxy.upgrades = 'pass';
  const page = await startCounting(t, proxy, 'outage');
  proxy.isDown = true;
  proxy.cut();
  await page.waitForFunction(() => window.state.links.at(-1) === 'down');
  // The browser counts failed sockets. These stand for the client's own tries in a long outage.
  await page.evaluate(() => {
    const fail = () => new Promise((resolve) => (new WebSocket(`ws://${location.host}/sgs/ws`).onclose = resolve));
    return Promise.all(Array.from({ length: 64 }, fail));
  });
  proxy.isDown = false;
  await expectCountingOnWebSocket(page);
});

test('Chromium moves up from a stream when WebSocket returns', async (t) => {
  const proxy = await startProxy(t);
  proxy.upgrades = 'refuse';
  const page = await startCounting(t, proxy, 'unblocked');
  proxy.upgrades = 'pass';
  await expectCountingOnWebSocket(page);
  assert.deepEqual(await page.evaluate(() => window.state.links), ['sse', 'down', 'ws']);
});
