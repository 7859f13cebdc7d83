// Plays the game that "sgs new" writes, in two pages. The arguments are its URL and Chromium's path.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [url, executablePath, screenshot] = process.argv.slice(2);
const MARKUP = '<b>bob</b>';
const browser = await chromium.launch({ executablePath });
const errors = [];

async function join(name) {
  const page = await browser.newPage({ viewport: { width: 960, height: 620 } });
  page.on('pageerror', (error) => errors.push(error));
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
  const ann = await join('__proto__');
  const bob = await join(MARKUP);
  await shows(ann, '#board span', '__proto__', MARKUP);
  await ann.click('#gather');
  await shows(ann, '#bag li', '1 × APPLE');

  for (let step = 0; step < 4; step++) await bob.keyboard.press('ArrowRight');
  await shows(bob, '#zone', 'cave');
  await shows(bob, '#board span', MARKUP);
  await shows(ann, '#board span', '__proto__');
  await bob.click('#gather');
  await bob.fill('#text', '<i>A gem!</i>');
  await bob.click('text=Say');
  await shows(ann, '#log li', 'You found APPLE.', `${MARKUP}: <i>A gem!</i>`);

  await ann.fill('#to', MARKUP);
  await ann.click('#offer button');
  await shows(ann, '#notice', 'Choose another player in your zone.');
  await bob.click('text=←');
  await shows(ann, '#board span', '__proto__', MARKUP);
  await ann.click('#offer button');

  // The session goes on, and the new page's mirrors fill by themselves.
  await bob.reload();
  await shows(bob, '#bag li', '1 × GEM');
  await shows(bob, '#board .me', MARKUP);
  await bob.waitForSelector('text=Accept');
  if (screenshot) await bob.screenshot({ path: screenshot });
  await bob.click('text=Accept');
  await shows(bob, '#bag li', '1 × APPLE');
  await shows(ann, '#bag li', '1 × GEM');
  await shows(bob, '#offers li');

  await ann.click('#offer button');
  await bob.click('text=Accept');
  await shows(bob, '#notice', '__proto__ has no APPLE.');
  await shows(bob, '#bag li', '1 × APPLE');

  await bob.click('#logout');
  await shows(ann, '#board span', '__proto__');
  await bob.waitForSelector('#login');
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
