// Uses each view of the admin console.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { browser, checkView, giveToken, MARKUP, open, page, press, problems, see, token, url } from './operator.js';

// A player's page logs in and is closed, which leaves a dropped session.
const game = await browser.newPage();
await game.goto(`${process.env.SGS_WEB_URL}sgs/client.js`);
await game.evaluate(async () => new (await import(location.href)).Client({ resume: true, storageKey: 'game' }).login('Dropped'));
await game.close();

// The axes' labels are on canvases.
await page.addInitScript(() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.drawn.add(text);
    fillText.call(this, text, ...place);
  };
});
await page.goto(url);
await see('figure li', 'online 3');
await see('figure li', /^heap \d/);
await see('figure:has-text("Event-loop lag") li', /^99% ≤ \d/);
assert.equal(await page.getByRole('link', { name: 'Nodes' }).count(), 0);

const sessions = page.locator('figure', { hasText: 'Sessions' }).first();
await page.waitForFunction(() => [...window.drawn].some((text) => /^\d\d:\d\d:\d\d$/.test(text)));
await page.waitForFunction(() => [...window.drawn].some((text) => /^\d+ MiB$/.test(text)));
await sessions.locator('.u-over').hover();
await sessions.getByText(/^at \d\d:\d\d:\d\d$/).waitFor();
await checkView('live');

await open('Rooms');
await see('#rooms', 'No room is running.');

await open('Why is it slow?');
await see('#contention tbody tr:first-child', /Bazaar\$Stallmain3Bazaar\$Shopper lost to Bazaar\$Raid × 3/);
await see('#largest tbody tr:first-child', /Bazaar\$Atlasatlas49 KiB/);
await see('#slowest tbody', MARKUP);
await checkView('slow');

await page.locator('#contention a').first().click();
await giveToken('wrong ⛄');
await see('#wrong-token', 'That token is wrong');
await giveToken(token);
await see('#object', `"sign": "${MARKUP}"`);
await see('#object', '"gold": 9223372036854775801');
await checkView('object');
await page.locator('#object a').click();
await see('#object', '"neighbour": null');
await page.getByLabel('Name or id').fill('nobody');
await press('Show');
await see('#object', 'No object is bound to that name.');

await see('#bindings tbody tr:first-child', 'atlasBazaar$Atlas');
await press('Next page');
await see('#bindings tbody tr:first-child', 'stall.197');
await press('Previous page');
await see('#bindings tbody tr:first-child', 'atlas');
await page.getByLabel('Start at the name').fill('stall.24');
await see('#bindings tbody tr:first-child', 'stall.240');
await page.getByLabel('Start at the name').fill('');
await page.getByLabel('Search names').fill('CORN');
await page.locator('#bindings tbody tr:only-child', { hasText: 'corner' }).getByRole('link').click();
await see('#object', '"neighbour": null');

await press('Back up');
await see('#notice', /^Backup 1\b.* is in /);

await open('World');
await see('#channels tbody tr', `${MARKUP}3`);
await see('#tasks tbody tr', 'Bazaar$Restock600');
const marked = page.locator('#players tr', { hasText: MARKUP });
await marked.waitFor();
await see('#players tr', /^Droppeddropped/);
assert.equal(await page.locator('#players .dropped').count(), 1);
await checkView('world');

// The second click of a slow double click comes when another player's row may have moved under the pointer.
const { x, y } = await marked.getByRole('button').boundingBox();
await page.mouse.click(x + 10, y + 10);
await see('#ask-disconnect', `Disconnect ${MARKUP}?`);
await page.mouse.down({ clickCount: 2 });
await page.mouse.up({ clickCount: 2 });
await checkView('disconnect');
await page.getByRole('button', { name: 'End the session' }).dblclick();
await marked.waitFor({ state: 'detached' });

await page.getByLabel('Search players').fill('OB');
await see('#players tbody tr:only-child', 'bob');
await press('Next page');
await see('#channels tbody tr:first-child', 'aisle.199');

await press('Drain…');
await press('Drain and stop');
await see('#state', /draining, \d+ s left/);

// Another port of this machine is another site, as the game's own page is.
const site = createServer((request, response) => response.end('<!doctype html>')).listen(0, '127.0.0.1');
await once(site, 'listening');
const other = await browser.newPage();
await other.goto(`http://127.0.0.1:${site.address().port}/`);
const reached = await other.evaluate(
  ([url, token]) =>
    Promise.allSettled([
      fetch(`${url}api/players`),
      fetch(`${url}metrics`, { mode: 'no-cors' }),
      fetch(`${url}api/reopen`, { method: 'POST', headers: { authorization: `Bearer ${token}` } }),
    ]).then((results) => results.map((result) => result.status)),
  [url, token],
);
assert.deepEqual(reached, ['rejected', 'rejected', 'rejected']);
const [refused] = await Promise.all([other.waitForResponse(`${url}api/players`), other.evaluate((url) => (location.href = `${url}api/players`), url)]);
assert.equal(refused.status(), 403);

assert.deepEqual(problems, []);
await browser.close();
site.close();
