// The harness's games as Colyseus rooms. Messages are raw bytes, the cheapest kind that Colyseus
// has, and their types are the opcodes of the frames that they stand for.

/**
 * @typedef {{ sendBytes(type: number, bytes: Uint8Array): void }} Client
 * @typedef {object} Room
 * @property {(type: number, handler: (client: Client, bytes: Uint8Array) => void) => void} onMessageBytes
 * @property {(type: number, bytes: Uint8Array) => void} broadcastBytes
 */

const MESSAGE = 0x30;
const JOINED = 0x50;
const CHANNEL_MESSAGE = 0x52;

/** A room is its members' only channel: no name, and the id 1. */
const THE_CHANNEL = Uint8Array.of(0, 0, 1);

/** @type {Record<string, (room: Room) => void>} */
export const games = {
  ECHO(room) {
    room.onMessageBytes(MESSAGE, (client, bytes) => client.sendBytes(MESSAGE, bytes));
  },
  FANOUT(room) {
    room.onMessageBytes(MESSAGE, (client) => client.sendBytes(JOINED, THE_CHANNEL));
    room.onMessageBytes(CHANNEL_MESSAGE, (_sender, bytes) => room.broadcastBytes(CHANNEL_MESSAGE, bytes));
  },
};
