// Plays the game that "sgs new" writes, while DeploymentTest reads what this prints and restarts the server.
// The arguments are the game's URL and Chromium's path.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [url, executablePath] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const errors = [];
const sockets = [];

async function logIn(password = 'right-password') {
  // The certificate is self-signed.
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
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
  await page.click('#gather');
  await page.waitForSelector('#bag :text("1 × APPLE")');
  assert.ok(sockets[0].startsWith(url.replace('https', 'wss') + '/'), sockets[0]);
  console.log('Ann has an apple.');

  await page.waitForSelector('#notice:text("Reconnecting")');
  console.log('Ann is reconnecting.');
  await page.waitForSelector('#notice:empty', { state: 'attached' });
  await page.click('#gather');
  await page.waitForSelector('#bag :text("2 × APPLE")');
  await page.click('#logout');
  await page.waitForSelector('#login');
  assert.equal(await page.inputValue('#password'), '');

  const stranger = await logIn('wrong-password');
  await stranger.waitForSelector('#notice:text("password")');
  assert.ok(await stranger.isHidden('#game'));

  await (await logIn()).waitForSelector('#bag :text("2 × APPLE")');
  assert.deepEqual(errors, []);
  console.log('Ann has both apples.');
} finally {
  await browser.close();
}
