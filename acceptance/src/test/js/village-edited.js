// Edits the game that "sgs new" writes while a page plays it under "sgs dev". The arguments are its URL, Chromium's path
// and the project's folder.
import assert from 'node:assert/strict';
import { appendFile, readFile, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { bagOf, fetchItem, plainPage, shows } from './village-player.js';

const [url, executablePath, project] = process.argv.slice(2);
const [packageName] = await readdir(join(project, 'src/main/java'));
const sourceOf = (type) => `src/main/java/${packageName}/${type}.java`;

/** Saves as Vim and IntelliJ do, by renaming a new file over the old. */
async function edit(name, ...changes) {
  const file = join(project, name);
  let text = await readFile(file, 'utf8');
  for (const [before, after] of changes) {
    assert.ok(text.includes(before), `${name} should hold ${before}`);
    text = text.replace(before, after);
  }
  await writeFile(`${file}~`, text);
  await rename(`${file}~`, file);
}

const browser = await chromium.launch({ executablePath });
try {
  const page = await plainPage(browser, { viewport: { width: 800, height: 500 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const panel = page.locator('#sgs-dev [role=alert]');

  async function isHeard(text, heard) {
    await page.fill('#text', text);
    await page.press('#text', 'Enter');
    await page.waitForFunction((line) => document.querySelector('#log li:last-child')?.textContent === line, `cy ${heard}`);
  }

  async function goesLive(what, save) {
    const status = async () => (await fetch(`${url}/sgs/dev/status`)).json();
    const { version } = await status();
    await save();
    const start = Date.now();
    for (let now = await status(); now.version === version || now.state !== 'serving'; now = await status()) {
      assert.ok(Date.now() - start < 60_000, `${what} should be live. ${JSON.stringify(now.problems)}`);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    console.log(`${what} was live after ${Date.now() - start} ms.`);
  }

  const firstStatus = page.waitForResponse('**/sgs/dev/status');
  await page.goto(url);
  await page.fill('#name', 'cy');
  await page.click('text=Play');
  await shows(page, '.me b', 'cy');
  await firstStatus;

  // A change to the page reloads it, and the session goes on. This one lets the test see what the clients hold.
  await appendFile(join(project, 'web/game.js'), 'Object.assign(window, { client, room });\n');
  await page.waitForFunction(() => window.room?.entities('Walker').mine);
  await isHeard('hello', 'hello');

  const interruptions = [];
  page.on('websocket', () => interruptions.push('a new socket'));
  page.on('framenavigated', () => interruptions.push('a reload'));
  await page.exposeFunction('interrupted', (what) => interruptions.push(what));
  await page.evaluate(() => (window.client.onreconnecting = window.client.ondisconnect = () => window.interrupted('a lost link')));

  const SAID = 'say.text()));';
  const SHOUTED = 'say.text().toUpperCase()));';
  const BROKEN = 'say.text().shout()));';
  await goesLive('A change of one line', () => edit(sourceOf('Chat'), [SAID, SHOUTED]));
  await isHeard('changed', 'CHANGED');

  await edit(sourceOf('Chat'), [SHOUTED, BROKEN]);
  const line = (await readFile(join(project, sourceOf('Chat')), 'utf8')).split('\n').findIndex((text) => text.includes(BROKEN)) + 1;
  await panel.getByText(`${sourceOf('Chat')}:${line}`).waitFor();
  assert.match(await panel.textContent(), /cannot find symbol/);
  await isHeard('broken', 'BROKEN');

  await goesLive('The mended build', () => edit(sourceOf('Chat'), [BROKEN, 'say.text() + "!"));']));
  await panel.waitFor({ state: 'hidden' });
  await isHeard('mended', 'mended!');

  // The bag has a stored stack, and the room has a walker, from before their classes gain a field each.
  await fetchItem(page, 'apple');
  const walkerId = await page.evaluate(() => window.room.entities('Walker').mine.id);
  await goesLive('A field of a stored class', () =>
    edit(
      sourceOf('Bags'),
      ['record Stack(int count) implements Serializable {}', 'record Stack(int count, int shine) implements Serializable {}'],
      ['before.count() + 1)', 'before.count() + 1, before == null ? -1 : before.shine() + 7)'],
      ['before.count() - 1)', 'before.count() - 1, before.shine())'],
    ),
  );
  await goesLive('A field of an entity', () =>
    edit(
      sourceOf('Meadow'),
      ['@Synced boolean away;', '@Synced boolean away;\n    @Synced int steps;'],
      ['pickUp(walker);', 'pickUp(walker);\n        walker.steps++;'],
    ),
  );
  const [apples] = await bagOf(page);
  await fetchItem(page, 'apple');
  assert.ok((await bagOf(page))[0] > apples && apples > 0);
  await page.waitForFunction(() => window.client.mirror('bag').get('APPLE').shine >= 7);
  await page.waitForFunction((id) => {
    const { mine } = window.room.entities('Walker');
    return mine.id === id && mine.steps > 0;
  }, walkerId);
  assert.match(await readFile(join(project, 'web/api.d.ts'), 'utf8'), /shine: number[^]*steps: number/);

  assert.deepEqual(interruptions, []);
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
