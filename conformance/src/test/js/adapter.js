// Drives the browser client for the runner, as conformance/README.md specifies.

import { createInterface } from 'node:readline';
import { AccountClient } from '../../../../sgs-client/src/main/js/accounts.js';
import { Client } from '../../../../sgs-client/src/main/js/client.js';
import { RecordClient } from '../../../../sgs-client/src/main/js/records.js';
import { RoomClient } from '../../../../sgs-client/src/main/js/rooms.js';

const print = (...line) => console.log(JSON.stringify(line));
const bytesOf = (text) => Buffer.from(text, 'latin1');
const textOf = (bytes) => Buffer.from(bytes).toString('latin1');

function raw(client, tell) {
  const channels = new Map();
  client.onmessage = (bytes) => tell('message', textOf(bytes));
  client.onjoin = (channel) => {
    channels.set(channel.name, channel);
    channel.onmessage = (bytes) => tell('channelMessage', channel.name, textOf(bytes));
    channel.onleave = () => tell('left', channel.name);
    tell('joined', channel.name);
  };
  return {
    logout: () => client.logout(),
    send: (payload) => client.send(bytesOf(payload)),
    sendUnreliable: (payload) => client.sendUnreliable(bytesOf(payload)),
    sendOn: (name, payload) => channels.get(name).send(bytesOf(payload)),
    sendUnreliableOn: (name, payload) => channels.get(name).sendUnreliable(bytesOf(payload)),
  };
}

function rooms(client, tell) {
  const room = new RoomClient(client);
  const bats = room.entities('Bat');
  const heard = [];
  room.interpolating = false;
  room.onjoin = () => heard.push('joined');
  room.onrewind = () => heard.push('rewound');
  room.onleave = () => heard.push('left');
  room.onunreachable = (reason) => heard.push(`unreachable ${reason}`);
  room.on('Squeak', (squeak) => heard.push(squeak));
  bats.onadded = ({ id }) => heard.push(`added ${id}`);
  bats.onremoved = ({ id }) => heard.push(`removed ${id}`);
  return {
    ...raw(client, tell),
    input: (input) => room.sendInput(input),
    look() {
      try {
        room.update();
      } catch (error) {
        console.error(error); // After a malformed packet the client has left the room, which the view shows.
      }
      const seen = [...bats].map((bat) => ({ ...bat, mine: bats.isMine(bat) })).sort((one, other) => one.id - other.id);
      tell('room', { id: room.roomId, live: room.live, heard: heard.splice(0), score: room.state?.score, bats: seen });
    },
  };
}

function records(client, tell) {
  const items = new Map();
  const storage = { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value), removeItem: (key) => items.delete(key) };
  const accounts = new AccountClient(client, 'conformance', storage);
  const zone = client.mirror('zone');
  const heard = ['added', 'changed', 'removed', 'ready'].map((name) => [name, (...values) => tell(name, ...values)]);
  zone.listen({ ...Object.fromEntries(heard), updated: () => tell('updated', Object.fromEntries(zone)) });
  client.on('Said', (said) => tell('event', 'Said', said));
  const settle = (name, promise) =>
    promise.then(
      (answer) => tell('answer', name, answer),
      ({ code, message, field }) => tell('failed', name, code, message, field),
    );
  const brief = (account) => account && { id: account.id, displayName: account.displayName, guest: account.guest };
  return {
    request: (name, body) => settle(name, client.request(name, body)),
    account: (method, ...values) => settle(method, accounts[method](...values).then(brief)),
  };
}

function start({ layer, ...options }) {
  let stopped = false;
  const tell = (...event) => stopped || print(...event);
  const client = new (layer === 'records' ? RecordClient : Client)({ ...options, transports: ['ws'] });
  client.onreconnecting = () => tell('reconnecting');
  client.onreconnected = () => tell('reconnected');
  client.ondisconnect = ({ graceful, reason }) => tell('disconnected', graceful, reason);
  return {
    ...{ raw, rooms, records }[layer](client, tell),
    login: (name, password) =>
      client.login(name, password).then(
        () => tell('loggedIn'),
        ({ message }) => tell('loginFailed', message),
      ),
    stop() {
      stopped = true;
      client.logout({ force: true });
    },
  };
}

// The client reports a message that it cannot read as an uncaught error, which a page survives.
process.on('uncaughtException', (error) => console.error(error));

let program;
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...values] = JSON.parse(line);
  try {
    if (command === 'start') program = start(...values);
    else program[command](...values);
    print('done');
  } catch (error) {
    print('threw', String(error));
  }
}
