// Plays one match on a bad network, through a kill -9 of the server and then a clean restart. BrowserTest
// runs the server, and obeys when this prints "kill", "stop" or "start".

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pilot } from './pilot.js';

const MISSING = 77;
const NAME = '<img src=x>';

const playwright = await import('playwright-core').catch(() => null);
const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
if (!playwright || !executablePath) {
  console.error(playwright ? 'Put chromium on the PATH to run this test.' : 'Run npm ci to run this test.');
  process.exit(MISSING);
}

const browser = await playwright.chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const problems = [];
try {
  // With no GPU, a large canvas would take all the CPU there is.
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => problems.push(error.stack));
  const itemsInBag = async () => (await page.locator('#bag button').allTextContents()).reduce((sum, count) => sum + Number(count), 0);
  const rewinds = async () => (await page.locator('#network').textContent()).match(/(\d+) rewind/)[1];
  const state = () => page.evaluate(() => ({ ...window.room.state, id: window.room.roomId }));

  /** Takes the server down and up again, and then waits until the player has scored in the same match. */
  async function playThrough(order) {
    const { id } = await state();
    console.log(order);
    await page.getByText('Connecting…').waitFor();
    const items = await itemsInBag();
    console.log('start');
    await page.getByText('Connecting…').waitFor({ state: 'hidden' });
    const { orange } = await state();
    await page.waitForFunction((before) => window.room.state?.orange > before, orange);
    assert.equal((await state()).id, id);
    assert.ok((await itemsInBag()) >= items);
  }

  await page.goto(`${process.argv[2]}/?delay=100&jitter=20&loss=5`);
  await page.getByLabel('Your name').fill(NAME);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.locator('#clock').getByText(':').waitFor();
  await page.evaluate(pilot);
  await page.mouse.move(250, 150);
  await page.mouse.down();
  await page.locator('#bag button:enabled').first().waitFor();
  assert.ok((await page.evaluate(() => window.room.roundTripMillis)) >= 100);

  await playThrough('kill');
  assert.equal(await rewinds(), '1');
  await playThrough('stop');
  assert.equal(await rewinds(), '1');

  await page.mouse.up();
  await page.evaluate(() => {
    window.resting = true;
    window.room.entities('Loot').onadded = ({ x, y }) => {
      const me = window.room.entities('Fighter').mine;
      window.dropped ||= Math.hypot(x - me.x, y - me.y) < 5;
    };
  });
  await page.locator('#bag button:enabled').first().click();
  await page.waitForFunction(() => window.dropped);

  // The feed is the only place where a name is not drawn on the canvas.
  const line = await page.evaluate(async (name) => {
    (await import('./panels.js')).tell(name);
    return document.querySelector('#feed').lastChild.textContent;
  }, NAME);
  assert.equal(line, NAME);
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
