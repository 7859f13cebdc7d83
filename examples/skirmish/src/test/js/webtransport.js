// Plays a match over WebTransport, goes on with it when UDP is blocked, and again after a reload while it still is.
// The page's UDP passes through a relay here, which is how it is blocked. BrowserTest runs the server.

import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { launch } from './chromium.js';
import { pilot } from './pilot.js';

const url = process.argv[2].replace('127.0.0.1', 'localhost');
const offer = await (await fetch(`${process.argv[2]}/sgs/webtransport`)).json();
const browser = await launch();
const problems = [];

let blocked = false;
const relay = createSocket('udp4').unref();
const upstreams = new Map();
relay.on('message', (packet, { port }) => {
  if (!upstreams.has(port)) {
    const back = (answer) => blocked || relay.send(answer, port, '127.0.0.1');
    upstreams.set(port, createSocket('udp4', back).unref());
  }
  if (blocked) relay.emit('dropped');
  else upstreams.get(port).send(packet, offer.port, '127.0.0.1');
});
await once(relay.bind(0, '127.0.0.1'), 'listening');

try {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => problems.push(error.stack));
  const rewrite = (path, from, to) =>
    page.route(path, async (route) => {
      const response = await route.fetch({ headers: {} });
      await route.fulfill({ response, body: (await response.text()).replace(from, to) });
    });
  await rewrite(/\/sgs\/(home\.js|webtransport)$/, `"port":${offer.port}`, `"port":${relay.address().port}`);
  await rewrite('**/main.js', 'resume: true', 'resume: true, heartbeatMillis: 1000');

  // These count what really travels as datagrams, by the type of the room's packet.
  await page.addInitScript(() => {
    window.datagrams = { 2: 0, 4: 0 };
    const count = (bytes) => bytes?.[0] === 0x60 && window.datagrams[bytes[1]]++;
    const { write } = WritableStreamDefaultWriter.prototype;
    WritableStreamDefaultWriter.prototype.write = function (bytes) {
      count(bytes);
      return write.call(this, bytes);
    };
    const { read } = ReadableStreamDefaultReader.prototype;
    ReadableStreamDefaultReader.prototype.read = async function () {
      const next = await read.call(this);
      count(next.value);
      return next;
    };
  });

  /** Waits until the player has scored over this transport. Returns the room's id. */
  async function playsOver(transport) {
    await page.waitForFunction((name) => window.client.transport === name && window.room.entities('Fighter').mine, transport);
    await page.evaluate(() => (window.before = { ...window.room.state }));
    await page.mouse.down();
    await page.waitForFunction(() => window.room.state?.orange + window.room.state?.blue > window.before.orange + window.before.blue);
    await page.mouse.up();
    assert.equal(await page.evaluate(() => window.client.transport), transport);
    return page.evaluate(() => window.room.roomId);
  }

  /** Returns the transport over which the server refuses a client that cannot resume. */
  const transportOfStranger = (options) =>
    page.evaluate(async (given) => {
      const { Client } = await import('./sgs/client.js');
      const client = new Client({ ...given, ...(given.stuck && { WebSocket: class { close() {} }, fallbackMillis: 60_000 }) });
      const refusal = await client.login('nobody', 'wrong horse').catch(({ message }) => message);
      return /password/i.test(refusal) ? client.transport : refusal;
    }, options);

  await page.goto(url);
  await page.locator('#me').filter({ hasText: /^Player / }).waitFor();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.evaluate(pilot);
  await page.mouse.move(250, 150);
  const room = await playsOver('webtransport');
  const datagrams = await page.evaluate(() => window.datagrams);
  assert.ok(datagrams[2] > 0 && datagrams[4] > 0, JSON.stringify(datagrams));
  assert.equal(await transportOfStranger({ transports: ['webtransport'] }), 'webtransport');
  assert.equal(await transportOfStranger({ stuck: true }), 'webtransport');

  blocked = true;
  assert.equal(await playsOver('ws'), room);

  const tried = once(relay, 'dropped');
  await page.reload();
  await page.evaluate(pilot);
  assert.equal(await playsOver('ws'), room);
  await tried;
  assert.equal(await transportOfStranger({}), 'ws');
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
