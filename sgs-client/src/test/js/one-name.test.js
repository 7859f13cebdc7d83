// SGS_URL is nginx. Node 2 advertises a path there, and node 1 another port, which is another origin.
// The game echoes messages, and answers "to LABEL" with a seat in a room on the node of that label.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, url } from './player.js';

let browser;
let page;
before(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(`${url}/node1/`);
  await page.evaluate(async () => {
    const [{ Client }, { RoomClient }] = await Promise.all([import('./sgs/client.js'), import('./sgs/rooms.js')]);
    window.players = {};
    window.join = async (name, options) => {
      const client = new Client({ resume: true, fallbackMillis: 20_000, ...options });
      const player = { client, room: new RoomClient(client), sent: 0, echoes: [], resumes: 0 };
      const talk = () => client.send(String(++player.sent));
      client.onreconnected = () => player.resumes++;
      client.onmessage = (bytes) => {
        player.echoes.push(Number(new TextDecoder().decode(bytes)));
        if (!player.leaving) setTimeout(() => player.leaving || talk(), 20);
      };
      await client.login(name);
      [1, 2, 3].forEach(talk);
      window.players[name] = player;
    };
    setInterval(() => Object.values(window.players).forEach(({ room }) => room.update()), 10);
  });
});
after(() => browser.close());

const join = (name, options) => page.evaluate((given) => window.join(...given), [name, options]);
const admin = (path, method = 'GET') =>
  fetch(`${process.env.SGS_ADMIN}/api/${path}`, { method, headers: { authorization: `Bearer ${process.env.SGS_TOKEN}` } });
const nodeOf = async (name) => Number(new RegExp(`"${name}".*?"node":(\\d+)`).exec(await (await admin('players')).text())[1]);

/** Logs out, and checks that each numbered message came back once and in order. */
async function leave(name) {
  const { sent, echoes } = await page.evaluate(async (who) => {
    const player = window.players[who];
    player.leaving = true;
    await new Promise((resolve) => {
      player.client.ondisconnect = resolve;
      player.client.logout();
    });
    return { sent: player.sent, echoes: player.echoes };
  }, name);
  assert.deepEqual(echoes, Array.from({ length: sent }, (_, i) => i + 1));
}

async function roam(transport) {
  const name = `roaming-${transport}`;
  await join(name, transport === 'webtransport' ? {} : { transports: [transport] });
  const isOver = ([who, how]) => window.players[who].client.transport === how;
  await page.waitForFunction(isOver, [name, transport]);
  for (const [label, node] of [['two', 2], ['one', 1]]) {
    await page.evaluate(([who, where]) => window.players[who].client.send(`to ${where}`), [name, label]);
    await page.waitForFunction(([who, where]) => window.players[who].room.state?.label === where, [name, label]);
    // A session that has moved is on WebSocket, until it has moved up again at the new node.
    if (node === 2) await page.waitForFunction(isOver, [name, transport]);
    assert.equal(await nodeOf(name), node);
  }
  await leave(name);
}

test('players follow rooms to a path and to a port', () => Promise.all(['ws', 'sse', 'poll', 'webtransport'].map(roam)));

test('a drain sends sessions and logins to the advertised path', async () => {
  const transports = ['ws', 'sse', 'poll'];
  for (const transport of transports) await join(`early-${transport}`, { transports: [transport] });
  await admin('drain?seconds=600', 'POST');
  for (const transport of transports) {
    await join(`late-${transport}`, { transports: [transport] });
    await page.waitForFunction((who) => window.players[who].resumes === 1, `early-${transport}`);
    for (const name of [`early-${transport}`, `late-${transport}`]) {
      assert.equal(await nodeOf(name), 2);
      await leave(name);
    }
  }
});
