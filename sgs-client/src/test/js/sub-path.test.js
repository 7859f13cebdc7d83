// SGS_URL is nginx, which ends TLS and serves the game under /play/ and nothing else.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, url } from './player.js';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function open(address) {
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(address);
  return page;
}

/** Logs in, or takes over the last page's session if there is no name. Returns the transport and the game's name for the player. */
function play(page, module, name, options) {
  return page.evaluate(
    async ([module, name, options]) => {
      const { Client } = await import(new URL(module, location.href));
      const client = new Client({ fallbackMillis: 20_000, ...options });
      if (name) await client.login(name).catch((error) => Promise.reject(error.cause ?? error));
      else if (!client.restore()) throw new Error('There is no session to restore.');
      client.send('name');
      const answer = await new Promise((resolve) => (client.onmessage = resolve));
      return `${client.transport} ${new TextDecoder().decode(answer)}`;
    },
    [module, name, options],
  );
}

for (const transport of ['ws', 'sse', 'poll']) {
  test(`${transport}: a page logs in and resumes under the path that its client came from`, async () => {
    const options = { transports: [transport], resume: true, storageKey: 'game' };
    const page = await open(`${url}/play`);
    assert.equal(await play(page, './sgs/client.js', transport, options), `${transport} ${transport}`);
    await page.reload();
    assert.equal(await play(page, './sgs/client.js', null, options), `${transport} ${transport}`);
  });
}

test("a folder's redirect stays under the path, and its page finds the server", async () => {
  const page = await open(`${url}/play/copy?level=2`);
  assert.equal(page.url(), `${url}/play/copy/?level=2`);
  assert.equal(await play(page, '../sgs/client.js', 'deep', {}), 'ws deep');
});

test('a url may have a path, and may be relative to the page', async () => {
  const page = await open(`${url}/play/copy/`);
  for (const given of [`${url}/play`, `${url.replace('https', 'wss')}/play/`, '/play/', '..']) {
    assert.equal(await play(page, './sgs/client.js', given, { url: given }), `ws ${given}`);
  }
});

test("a copy of the client dials the page's origin, even from a folder called sgs", async () => {
  const page = await open(`${process.env.SGS_DIRECT_URL}/copy/`);
  assert.equal(await play(page, './sgs/client.js', 'copied', {}), 'ws copied');
});

test('a proxy that drops the port from Host is named as the cause', async () => {
  const page = await open(`${url}/portless/`);
  await assert.rejects(play(page, './sgs/client.js', 'lost', {}), /proxy must pass the Host header on, with its port/);
});

test('a node that the cluster names is reached under the same path, or else at its root', async () => {
  for (const node of [`${url}/play/`, `${process.env.SGS_DIRECT_URL}/`]) {
    const opened = await (await open(node)).evaluate(async () => {
      const load = (name) => import(new URL(`sgs/${name}.js`, location.href));
      const [{ connect }, { routesAt }] = await Promise.all([load('connect'), load('itinerary')]);
      const bases = routesAt(new URL(`${location.protocol}//127.0.0.1:1/play/sgs/`), location.host);
      const options = { signal: new AbortController().signal, onbytes() {}, onend() {} };
      const links = ['ws', 'sse', 'poll'].map((transport) => connect([{ transport, millis: 20_000 }], bases, options));
      return (await Promise.all(links)).map(({ transport }) => transport);
    });
    assert.deepEqual(opened, ['ws', 'sse', 'poll']);
  }
});
