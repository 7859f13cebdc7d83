import { test } from 'node:test';
import { loginFrame } from '../../main/js/frames.js';
import { Player, url } from './player.js';

test('idle clients outlast one that logs in after them and answers nothing', async () => {
  const players = [];
  for (const transport of ['ws', 'sse', 'poll']) players.push(await Player.join(transport, { transports: [transport] }));
  const silent = await fetch(`${url}/sgs/sse`, { method: 'POST', body: loginFrame('silent', '') });
  await silent.text();
  for (const player of players) await player.leave();
});
