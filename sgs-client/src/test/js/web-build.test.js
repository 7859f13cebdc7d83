// The server's folder is SGS_PAGES, and its sgs.web.headers is the one that docs/reference/web.md prints.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { launchChromium, url } from './player.js';

/** A WebAssembly module whose function f returns 42. */
const WASM = Buffer.from('0061736d01000000' + '0105016000017f' + '03020100' + '07050101660000' + '0a06010400412a0b', 'hex');
const TAR = gzipSync('an archive');

let browser, page;
before(async () => {
  const build = `${process.env.SGS_PAGES}/Build`;
  mkdirSync(build);
  writeFileSync(`${build}/game.wasm.br`, brotliCompressSync(WASM));
  writeFileSync(`${build}/game.js.gz`, gzipSync('export default "unpacked";'));
  writeFileSync(`${build}/worker.js`, 'postMessage("plain");');
  writeFileSync(`${build}/worker.js.br`, brotliCompressSync('postMessage(`sibling ${crossOriginIsolated}`);'));
  writeFileSync(`${build}/x.tar.gz`, TAR);
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(url);
});
after(() => browser.close());

test('a compressed module and a compressed script load, and load again from the cache', async () => {
  for (let visit = 0; visit < 2; visit++) {
    const loaded = await page.evaluate(async () => {
      const { instance } = await WebAssembly.instantiateStreaming(fetch('Build/game.wasm.br'));
      return [instance.exports.f(), (await import('/Build/game.js.gz')).default];
    });
    assert.deepEqual(loaded, [42, 'unpacked']);
    await page.reload();
  }
});

test('the page and its worker are isolated, and the client still logs in by the absolute path of 0.1.0', async () => {
  const seen = await page.evaluate(async () => {
    const { data } = await new Promise((resolve, reject) => Object.assign(new Worker('Build/worker.js'), { onmessage: resolve, onerror: reject }));
    const client = new (await import('/sgs/client.js')).Client();
    await client.login('ann');
    return [crossOriginIsolated, data, client.connected];
  });
  assert.deepEqual(seen, [true, 'sibling true', true]);
});

test('a download is saved as it is stored', async () => {
  const [download] = await Promise.all([page.waitForEvent('download'), page.evaluate(() => void (location.href = 'Build/x.tar.gz'))]);
  assert.deepEqual(readFileSync(await download.path()), TAR);
});
