// Plays the game that "sgs new" writes, on a desktop and a phone. The arguments are its URL and Chromium's path.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { bagOf, distance, fetchItem, placeOf, plainPage, shows, walkTo } from './village-player.js';

const [url, executablePath] = process.argv.slice(2);
const ANN = '__proto__';
const BOB = '<b>bob</b>';
const OTHER = '.walker:not(.me)';
const browser = await chromium.launch({ executablePath });
const errors = [];

async function join(name, device) {
  const page = await plainPage(browser, device);
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
  await page.fill('#name', name);
  await page.click('text=Play');
  await shows(page, '.me b', name);
  return page;
}

/** Waits until a walker is shown east of a line. */
const passes = (page, selector, x) =>
  page.waitForFunction(([selector, x]) => parseFloat(document.querySelector(selector).style.translate) > x, [selector, x]);

const logs = (page, line) => page.waitForFunction((line) => document.querySelector('#log li:last-child')?.textContent === line, line);

async function say(page, text) {
  await page.fill('#text', text);
  await page.press('#text', 'Enter');
}

try {
  const ann = await join(ANN, { viewport: { width: 800, height: 500 } });
  const bob = await join(BOB, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await shows(ann, '.walker b', ANN, BOB);
  assert.ok(distance(await placeOf(ann, '.me'), await placeOf(ann, OTHER)) > 1, 'Newcomers stand apart.');

  await bob.tap(`${OTHER} button`);
  await shows(bob, '#partner', ANN);
  assert.equal(await bob.locator('#choices button:disabled').count(), 2, 'An empty bag has nothing to offer.');
  await bob.tap('text=Not now');

  // What a player types stays text, and the arrow keys work again once it is sent.
  await say(ann, '<i>Hello!</i>');
  await logs(bob, `${ANN} <i>Hello!</i>`);
  await shows(bob, 'q', '<i>Hello!</i>');
  const annsStart = await placeOf(ann, '.me');
  await ann.keyboard.down('ArrowRight');
  await passes(bob, OTHER, annsStart.x + 0.2);
  await ann.keyboard.up('ArrowRight');

  // A finger comes down on the ground, wherever no walker covers that, and is dragged to the east.
  const bobsStart = await placeOf(bob, '.me');
  const y = await bob.evaluate(() => [472, 600, 340].find((y) => document.elementFromPoint(195, y).id === 'ground'));
  const screen = await bob.context().newCDPSession(bob);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 195, y }] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 235, y: 472 }] });
  await passes(bob, '.me', bobsStart.x + 2);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

  // Nothing grows in the square, so once the two are back there only trades change their bags.
  await Promise.all([
    fetchItem(ann, 'apple').then(() => walkTo(ann, { x: -1.2, y: 0 })),
    fetchItem(bob, 'gem').then(() => walkTo(bob, { x: 1.2, y: 0 })),
  ]);

  async function offer() {
    await ann.click(`${OTHER} button`);
    await shows(ann, '#partner', BOB);
    await ann.click('#choices button');
    await shows(bob, '#offers p', `${ANN} offersfor`);
  }
  await offer();
  await bob.tap('text=Decline');
  await logs(ann, `${BOB} declined ${ANN}'s offer.`);
  await offer();
  await ann.click('text=Withdraw');
  await logs(bob, `${ANN} withdrew the offer to ${BOB}.`);
  await shows(bob, '#offers li');

  await logs(ann, `${ANN} withdrew the offer to ${BOB}.`);
  const [[annsApples, annsGems], [bobsApples, bobsGems]] = [await bagOf(ann), await bagOf(bob)];
  await offer();
  // The session goes on, and the new page's mirrors and room fill by themselves.
  await bob.reload();
  await shows(bob, '.me b', BOB);
  await bob.tap('text=Accept');
  for (const page of [ann, bob]) await logs(page, `${BOB} accepted ${ANN}'s offer.`);
  assert.deepEqual(await bagOf(ann), [annsApples - 1, annsGems + 1]);
  assert.deepEqual(await bagOf(bob), [bobsApples + 1, bobsGems - 1]);

  await say(bob, ' ');
  await shows(bob, '#notice', 'Say something, in up to 200 characters.');
  await bob.tap('#logout');
  await shows(ann, '.walker b', ANN);
  await bob.waitForSelector('#login');
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
