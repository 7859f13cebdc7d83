// Plays the game that "sgs new" writes, while DeploymentTest reads what this prints and restarts the server.
// The arguments are the game's URL and Chromium's path.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { bagOf, fetchItem, plainPage } from './village-player.js';

const [url, executablePath] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const errors = [];
const sockets = [];

async function logIn(password = 'right-password') {
  // The certificate is self-signed.
  const page = await plainPage(browser, { ignoreHTTPSErrors: true, viewport: { width: 640, height: 480 } });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error));
  page.on('websocket', (socket) => socket.once('framereceived', () => sockets.push(socket.url())));
  await page.goto(url);
  await page.fill('#name', 'ann');
  await page.fill('#password', password);
  await page.click('text=Play');
  return page;
}

try {
  const page = await logIn();
  await fetchItem(page, 'apple');
  assert.ok(sockets[0].startsWith(url.replace('https', 'wss') + '/'), sockets[0]);
  console.log('Ann has an apple.');

  await page.waitForSelector('#reconnecting');
  await page.fill('#text', 'Is anyone there?');
  await page.click('text=Send');
  assert.ok(await page.isVisible('#reconnecting'), 'A click leaves the notice of a lost link in place.');
  console.log('Ann is reconnecting.');
  await page.waitForSelector('#reconnecting', { state: 'hidden' });
  await page.waitForSelector('#log :text("Is anyone there?")');
  await fetchItem(page, 'gem');
  await page.click('#logout');
  await page.waitForSelector('#login');
  assert.equal(await page.inputValue('#password'), '');

  const stranger = await logIn('wrong-password');
  await stranger.waitForSelector('#notice :text("password")');
  assert.ok(await stranger.isHidden('#game'));

  const again = await logIn();
  await again.waitForSelector('.me button');
  assert.ok((await bagOf(again)).every((count) => count > 0));
  assert.deepEqual(errors, []);
  console.log('Ann has kept her apple.');
} finally {
  await browser.close();
}
