// A developer tries the game Fair in the playground. PlaygroundTest runs this as: node SCRIPT CHROMIUM URL.
// The folder SGS_GAME has the serving build in classes, and another in next.
// With SGS_SCREENSHOTS set to a folder, the page is saved there at three widths.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { chromium } from 'playwright-core';

const [executablePath, url] = process.argv.slice(2);
const MARKUP = '<img/src=x/onerror=alert(1)>';

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
page.setDefaultTimeout(30_000);
const problems = [];
page.on('pageerror', (error) => problems.push(error.stack));
page.on('console', (line) => line.text().includes('Content Security Policy') && problems.push(line.text()));
page.on('dialog', (dialog) => problems.push(`Markup ran: ${dialog.message()}`));

const field = (label) => page.getByLabel(label, { exact: true });
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const row = (...cells) => page.getByRole('row', { name: cells.join(' ') }).waitFor();

/** Sends the form as a player, and returns the line that says how the request ended. */
async function send(player) {
  await press('Clear');
  await press(`Send as ${player}`);
  return page.locator('#log .answer, #log div.failure').textContent();
}

try {
  await page.goto(url);
  await field('How many').fill('2');
  await press('Log in');
  await see('#log li', 'bob logged in');
  await field('How many').fill('1');
  await field('Name').fill(MARKUP);
  await press('Log in');

  // A request changes a mirror and sends an event. The second time it is refused.
  await field('Request').selectOption('Plant');
  await field('crop').fill(MARKUP);
  assert.match(await send(MARKUP), /^Answered in \d+ ms $/);
  await see('#log li', `bob heard Planted {"player":"${MARKUP}"}`);
  await row(MARKUP, MARKUP, false);
  assert.match(await send(MARKUP), /^Failed with planted in \d+ ms The plot of <img.*> is full\.$/);

  // The form has every shape of type, and the game answers with what it got.
  await press('ann');
  await field('Request').selectOption('Order');
  await field('size').selectOption('LARGE');
  await field('wrapped').check();
  for (const [i, weight] of ['1', '2.5'].entries()) {
    await press('Add to weights');
    await field(`weights[${i}]`).fill(weight);
  }
  await press('Remove weights[0]');
  await press('Add to counts');
  await field('Key of counts[0]').fill('__proto__');
  await field('counts[0]').fill('3');
  await field('prize').selectOption('Pair');
  await field('prize.left').selectOption('Coins');
  await field('prize.left.count').fill('7');
  await field('prize.right').selectOption('Nothing');
  await field('note.reply is null').uncheck();
  await field('note.reply.text').fill('thanks');
  const order = {
    size: 'LARGE',
    wrapped: true,
    weights: [2.5],
    counts: { ['__proto__']: 3 },
    prize: { type: 'Pair', left: { type: 'Coins', count: 7 }, right: { type: 'Nothing' } },
    note: { text: '', reply: { text: 'thanks', reply: null } },
  };
  const answerOf = (line) => JSON.parse(line.replace(/^Answered in \d+ ms /, ''));
  assert.deepEqual(answerOf(await send('ann')), order);

  // A swap adds a field to the request and to an entity, and refuses the old version. What was typed stays.
  cpSync(`${process.env.SGS_GAME}/next`, `${process.env.SGS_GAME}/classes`, { recursive: true });
  await field('tip').fill('2');
  assert.deepEqual(answerOf(await send('ann')), { ...order, tip: 2 });
  await see('#entities th', 'muddy');

  // One player's inputs show in another's view of the room.
  await press(MARKUP);
  await field('wave').check();
  await press('Send one input');
  await field('wave').uncheck();
  await field('dx').fill('1');
  await field('Send every tick').check();
  await press('bob');
  await row(5, 3, MARKUP);
  await row('Waved', `{"name":"${MARKUP}"}`);
  await see('#entities figure', /visitors3$/);
  assert.ok(await page.locator('#plot').isVisible());

  // Delay slows both requests and the room. Loss drops the room's packets, and no request.
  await field('Delay, ms').fill('300');
  assert.ok(Number(/in (\d+) ms/.exec(await send('bob'))[1]) >= 300);
  await see('#room-facts', / ([3-9]\d\d|\d{4}) ms round trip/);
  await field('Delay, ms').fill('0');
  await field('Loss, %').fill('40');
  await see('#room-facts', / [1-9]\d?% loss/);
  await press('Clear');
  await press('Send as everyone');
  await page.locator('#log .answer').nth(2).waitFor();
  await field('Loss, %').fill('0');

  // The crop takes a day.
  await press('+1 hour');
  await see('#ahead', /^1 h ahead/);
  await row(MARKUP, MARKUP, false);
  await press('+1 day');
  await row(MARKUP, MARKUP, true);

  for (const width of process.env.SGS_SCREENSHOTS ? [420, 900, 1400] : []) {
    await page.setViewportSize({ width, height: 900 });
    await page.screenshot({ path: `${process.env.SGS_SCREENSHOTS}/playground-${width}.png`, fullPage: true });
  }
  assert.equal(await page.locator('img').count(), 0);

  // After a reload each player has their own session again, so the room has no new visitor.
  await page.reload();
  await page.locator('#players [data-state=online]').nth(2).waitFor();
  await press(MARKUP);
  await row('(mine)', 5, 3, MARKUP);
  await row(MARKUP, MARKUP, true);
  await press('Remove bob');
  await see('#entities figcaption', 'Walker2 in view');
  await see('#entities figure', /visitors3$/);
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
