import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, order, url } from './player.js';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Gives the page a client and a list of its events, and returns whether it restored a session. */
function start(page, transport = 'ws') {
  return page.evaluate(async (transport) => {
    const { Client } = await import('/sgs/client.js');
    const client = (window.client = new Client({ resume: true, storageKey: 'test', transports: [transport] }));
    const events = (window.events = []);
    const hear = (bytes) => events.push(new TextDecoder().decode(bytes));
    client.onmessage = hear;
    client.onjoin = (channel) => {
      window.channel = Object.assign(channel, { onmessage: hear });
      events.push(`joined ${channel.name}`);
    };
    client.onreconnecting = () => events.push('reconnecting');
    client.onreconnected = () => events.push('reconnected');
    client.ondisconnect = ({ reason }) => events.push(`disconnected ${reason}`);
    return client.restore();
  }, transport);
}

async function expect(page, ...expected) {
  await page.waitForFunction((count) => window.events.length >= count, expected.length, { polling: 10 });
  assert.deepEqual(await page.evaluate(() => window.events.splice(0)), expected);
}

async function logIn(name, transport) {
  const page = await browser.newPage();
  await page.goto(url);
  assert.equal(await start(page, transport), false);
  await page.evaluate((name) => window.client.login(name), name);
  await expect(page, 'joined lobby');
  return page;
}

for (const transport of ['ws', 'poll']) {
  test(`${transport}: a reloaded page goes on where the last one stopped`, async () => {
    const page = await logIn(transport, transport);
    for (const round of [1, 2]) {
      await page.evaluate(() => window.channel.send('heard'));
      await expect(page, 'heard');
      await page.evaluate((round) => {
        addEventListener('pagehide', () => window.client.send(`last words ${round}`));
      }, round);
      await page.reload();
      assert.equal(await start(page, transport), true);
      await expect(page, 'reconnecting', 'joined lobby', 'reconnected', `last words ${round}`);
    }
    await page.evaluate(() => window.client.logout());
    await expect(page, 'disconnected null');
    await page.reload();
    assert.equal(await start(page, transport), false);
  });
}

test('a copy of a tab takes nothing from it, and a copy of a saved session harms nothing', async () => {
  const page = await logIn('copied');
  await page.reload();
  // A window that a page opens starts with a copy of its storage, as a duplicated tab does.
  const copy = async () => {
    const [opened] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open('/'))]);
    await opened.waitForLoadState();
    return opened;
  };
  const early = await copy();
  await start(page);
  await page.evaluate(() => window.client.send('mine'));
  await expect(page, 'reconnecting', 'joined lobby', 'reconnected', 'mine');

  assert.equal(await start(await copy()), false);
  assert.equal(await start(early), true);
  await expect(early, 'reconnecting', 'joined lobby', 'disconnected The session has ended. Log in again.');
  await page.evaluate(() => window.client.send('still mine'));
  await expect(page, 'still mine');
});

test('a page that comes back from the cache takes its session back, if it is still there', async () => {
  const page = await logIn('cached');
  const fire = (type) => page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
  await fire('pagehide');
  await order('restart');
  await fire('pageshow');
  await expect(page, 'reconnecting', 'reconnected');
  await fire('pagehide');
  await page.evaluate(() => sessionStorage.setItem('test', '{"ledger":'));
  await fire('pageshow');
  await expect(page, 'reconnecting', 'disconnected Another page has taken the session over.');
  assert.equal(await start(page), false);
});
