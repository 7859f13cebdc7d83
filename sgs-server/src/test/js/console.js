// Uses the admin console in real Chromium. ConsoleTest starts the server, and runs:
// node console.js CHROMIUM. With SGS_SCREENSHOTS set to a folder, each view is saved there.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';

const { SGS_URL: url, SGS_TOKEN: token, SGS_SCREENSHOTS: screenshots } = process.env;
const MARKUP = '<img/src=x/onerror=alert(1)>';

const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
page.setDefaultTimeout(45_000);
const problems = [];
page.on('pageerror', (error) => problems.push(error.stack));
page.on('dialog', (dialog) => problems.push(`Markup ran: ${dialog.message()}`));
page.on('request', (request) => request.url().startsWith(url) || problems.push(`Fetched ${request.url()}`));

const press = (name) => page.getByRole('button', { name, exact: true }).click();
const open = (name) => page.getByRole('link', { name }).click();
const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function checkView(name) {
  assert.equal(await page.locator('img').count(), 0);
  if (screenshots) await page.screenshot({ path: `${screenshots}/${name}.png` });
}

async function giveToken(text) {
  await page.getByLabel('Token').fill(text);
  await press('Use token');
}

await page.goto(url);
await see('figure li', 'online 2');
await see('figure li', /^heap \d/);
await see('figure:has-text("Event-loop lag") li', /^99% ≤ \d/);
assert.equal(await page.getByRole('link', { name: 'Nodes' }).count(), 0);
await checkView('live');

await open('Why is it slow?');
await see('#contention tbody tr:first-child', /Bazaar\$Stallmain3Bazaar\$Shopper lost to Bazaar\$Raid × 3/);
await see('#largest tbody tr:first-child', /Bazaar\$Atlasatlas49 KiB/);
await see('#slowest tbody', MARKUP);
await checkView('slow');

await page.locator('#contention a').first().click();
await giveToken('wrong ⛄');
await see('#notice', 'That token is wrong');
await giveToken(token);
await see('#object', `"sign": "${MARKUP}"`);
await see('#object', '"gold": 9223372036854775801');
await checkView('object');
await page.locator('#object a').click();
await see('#object', '"neighbour": null');
await page.getByLabel('Name or id').fill('nobody');
await press('Show');
await see('#object', 'No object is bound to that name.');

await open('World');
await see('#channels tbody tr', `${MARKUP}2`);
await see('#tasks tbody tr', 'Bazaar$Restock600');
const marked = page.locator('#players tr', { hasText: MARKUP });
await marked.waitFor();
await checkView('world');
await marked.getByRole('button').click();
await marked.waitFor({ state: 'detached' });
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
