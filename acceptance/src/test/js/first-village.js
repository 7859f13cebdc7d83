// Plays the game that 0.1.0's "sgs new" wrote. Ann's page has the client that the server serves, and Bob's has
// 0.1.0's. The arguments are the game's URL, Chromium's path, and the folder of 0.1.0's browser client.
import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';

const [url, executablePath, oldClient] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const errors = [];
const oldModules = new Set();

function serveOldModule(route) {
  const name = basename(route.request().url());
  oldModules.add(name);
  return route.fulfill({ path: join(oldClient, name) });
}

async function logIn(name, hasOldClient) {
  const page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error));
  if (hasOldClient) await page.route('**/sgs/*.js', serveOldModule);
  await page.goto(url);
  await page.fill('#name', name);
  await page.click('text=Play');
  await shows(page, '#zone', 'meadow');
  return page;
}

/** Waits until the elements that match have exactly these texts, in any order. */
const shows = (page, selector, ...texts) =>
  page.waitForFunction(
    ([selector, expected]) => [...document.querySelectorAll(selector)].map((each) => each.textContent).sort().join() === expected,
    [selector, texts.sort().join()],
  );

try {
  const ann = await logIn('ann', false);
  const bob = await logIn('bob', true);
  assert.ok(oldModules.has('records.js') && oldModules.has('client.js'));
  await shows(ann, '#bag li', '3 × APPLE'); // The Java client gathered these, the first of them on 0.1.0.

  for (let step = 0; step < 4; step++) await bob.keyboard.press('ArrowRight');
  await shows(ann, '#board span', 'ann');
  await bob.click('#gather');
  await bob.fill('#text', 'A gem!');
  await bob.click('text=Say');
  await shows(ann, '#log li', 'bob: A gem!');
  await shows(bob, '#log li', 'You found GEM.', 'bob: A gem!');

  await ann.fill('#to', 'bob');
  await ann.click('#offer button');
  await shows(ann, '#notice', 'Choose another player in your zone.');
  await bob.click('text=←');
  await shows(ann, '#board span', 'ann', 'bob');
  await ann.click('#offer button');
  await bob.waitForSelector('text=Accept');

  // Both sessions resume in new pages.
  await Promise.all([ann.reload(), bob.reload()]);
  await bob.click('text=Accept');
  await shows(bob, '#bag li', '1 × APPLE');
  await shows(ann, '#bag li', '2 × APPLE', '1 × GEM');

  await bob.click('#logout');
  await shows(ann, '#board span', 'ann');
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
