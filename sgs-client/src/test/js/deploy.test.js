// RollingDeployTest replaces the nodes while these players talk. It says "late" in the lobby when
// the node at SGS_URL is draining, and "end" when it is done.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../main/js/client.js';
import { text, url } from './player.js';

const IN_FLIGHT = 3;
const PAUSE_MILLIS = 30;

/** Keeps numbered lines going to the game and the lobby, and resolves with how often it resumed. */
function talk(name, transport, onlate = () => {}) {
  const client = new Client({ url, transports: [transport], resume: true });
  const lastHeard = new Map();
  const faults = [];
  let [sent, echoed, resumes, ending] = [0, 0, 0, false];

  client.onreconnected = () => resumes++;
  client.onmessage = (bytes) => Number(text(bytes)) === ++echoed || faults.push(`echo ${text(bytes)} for ${echoed}`);
  client.onjoin = (lobby) => {
    const next = () => {
      if (ending) return;
      client.send(String(++sent));
      lobby.send(`${name} ${sent}`);
    };
    lobby.onmessage = (bytes) => {
      const [who, number] = text(bytes).split(' ');
      if (who === 'late') return onlate();
      if (who === 'end') {
        ending = true;
        return client.logout();
      }
      if (lastHeard.has(who) && Number(number) !== lastHeard.get(who) + 1) faults.push(`${who} ${number} after ${lastHeard.get(who)}`);
      lastHeard.set(who, Number(number));
      if (who === name) setTimeout(next, PAUSE_MILLIS);
    };
    while (sent < IN_FLIGHT) next();
  };
  const ended = new Promise((resolve) => (client.ondisconnect = resolve));
  return client.login(name).then(async () => {
    assert.deepEqual(await ended, { graceful: true, reason: null });
    assert.deepEqual(faults, []);
    assert.deepEqual([echoed, lastHeard.get(name)], [sent, sent]);
    return resumes;
  });
}

test('sessions follow a drain and a stop, and logins a redirect, over every transport', async () => {
  const late = [];
  const early = ['ws', 'sse', 'poll'].map((transport) => talk(transport, transport, () => late.push(talk(`late-${transport}`, transport))));
  assert.deepEqual(await Promise.all(early), [2, 2, 2]);
  assert.deepEqual(await Promise.all(late), [1, 1, 1]);
});
