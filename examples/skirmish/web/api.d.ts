// Written by "sgs types" from the game's records. Change those, and run it again.

export interface Api {
  requests: {
    Drop: { body: Drop; answer: null };
    Play: { body: Play; answer: null };
    Watch: { body: Watch; answer: null };
  };
  events: {
    MatchOver: MatchOver;
  };
  mirrors: {
    bag: Item;
  };
}

export interface Drop {
  item: string;
}

export interface Item {
  id: string;
  kind: Kind;
}

export type Kind = 'COIN' | 'GEM' | 'CROWN';

export interface MatchOver { [key: string]: never }

export interface Play { [key: string]: never }

export interface Watch {
  player?: string | null;
}

export interface Rooms {
  Arena: {
    state: { orange: number; blue: number; secondsLeft: number };
    input: { dx: number; dy: number; aim: number; fire: boolean };
    entities: {
      Fighter: { id: number; x: number; y: number; aim: number; name: string; side: number; alive: boolean; health: number; reload: number; respawn: number };
      Monster: { id: number; x: number; y: number; species: 'SLIME' | 'BAT' | 'SPITTER'; health: number };
      Bolt: { id: number; x: number; y: number };
      Loot: { id: number; x: number; y: number; kind: 'COIN' | 'GEM' | 'CROWN' };
    };
    events: {
      Shot: { shooter: number; aim: number; distance: number; target: number };
      Hurt: { damage: number };
      Slain: { x: number; y: number; species: 'SLIME' | 'BAT' | 'SPITTER' };
      Downed: { victim: string; victor: string };
    };
  };
}
