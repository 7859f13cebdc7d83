import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, url } from './player.js';
import { startProxy } from './proxy.js';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Logs in from a page, and returns the transport and an echo. The player stays logged in. */
function play(page, name, options) {
  return page.evaluate(
    async ([name, options]) => {
      const { Client } = await import(`${options.url ?? ''}/sgs/client.js`);
      const client = new Client(options);
      await client.login(name).catch((error) => Promise.reject(error.cause ?? error));
      client.send('héllo');
      const echo = await new Promise((resolve) => (client.onmessage = resolve));
      return `${client.transport} ${new TextDecoder().decode(echo)}`;
    },
    [name, options],
  );
}

async function isOnline(name) {
  const headers = { authorization: `Bearer ${process.env.SGS_TOKEN}` };
  return (await (await fetch(`${url}/sgs/players/${name}`, { method: 'POST', headers })).text()) === 'delivered\n';
}

test('a page plays over each transport, and leaving it frees the name', { timeout: 45_000 }, async () => {
  const page = await browser.newPage();
  for (const transport of ['ws', 'sse', 'poll']) {
    await page.goto(url);
    assert.equal(await play(page, transport, { transports: [transport] }), `${transport} héllo`);
    assert.ok(await isOnline(transport));
    await page.reload();
    while (await isOnline(transport));
  }
});

test('a page falls back to a stream when its upgrade is swallowed', async (t) => {
  const page = await browser.newPage();
  await page.goto((await startProxy(t)).url);
  assert.equal(await play(page, 'blocked', {}), 'sse héllo');
});

test("another site's page is told why it may not connect", async (t) => {
  const page = await browser.newPage();
  await page.goto((await startProxy(t)).url);
  await assert.rejects(play(page, 'stranger', { url }), /sgs\.web\.origins/);
});
