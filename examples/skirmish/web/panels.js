import { setText, tell } from './dom.js';

/** @import { Room } from './types.js' */

/** The text over the canvas: the score, the news and the state of the link. */
export class Panels {
  #room;
  #rewinds = 0;

  constructor(/** @type {Room} */ room) {
    this.#room = room;
    room.on('Downed', ({ victim, victor }) => tell(victor ? `${victor} shot ${victim}` : `The monsters got ${victim}`));
    room.onrewind = () => {
      this.#rewinds++;
      tell('The match went back a moment. Your bag did not.');
    };
  }

  update() {
    const room = this.#room;
    const rewinds = `${this.#rewinds} ${this.#rewinds === 1 ? 'rewind' : 'rewinds'}`;
    setText('network', `${Math.round(room.roundTripMillis)} ms round trip · ${Math.round(100 * room.loss)}% loss · ${rewinds}`);
    setText('banner', this.#banner());
    if (!room.live || !room.state) return;
    const { orange, blue, secondsLeft } = room.state;
    setText('orange', orange);
    setText('blue', blue);
    setText('clock', `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, '0')}`);
  }

  #banner() {
    const room = this.#room;
    if (!room.live || !room.state) return 'Connecting…';
    const { orange, blue, secondsLeft } = room.state;
    if (secondsLeft === 0) return orange === blue ? 'A draw!' : `${orange > blue ? 'Orange' : 'Blue'} wins!`;
    const me = room.entities('Fighter').mine;
    return me && !me.alive ? `Back in ${Math.ceil(me.respawn / room.ticksPerSecond)}` : '';
  }
}
