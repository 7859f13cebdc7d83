// Written by "sgs types" from the game's records. Change those, and run it again.

export interface Api {
  requests: {
    Accept: { body: Accept; answer: null };
    Cancel: { body: Cancel; answer: null };
    Propose: { body: Propose; answer: null };
    Say: { body: Say; answer: null };
  };
  events: {
    Closed: Closed;
    Said: Said;
  };
  mirrors: {
    bag: Stack;
    offers: Offer;
  };
}

export interface Accept {
  offer: Offer;
}

export interface Cancel {
  with: string;
}

export interface Closed {
  offer: Offer;
  outcome: Outcome;
}

export type Item = 'APPLE' | 'GEM';

export interface Offer {
  from: string;
  to: string;
  gives: Item;
  wants: Item;
}

export type Outcome = 'ACCEPTED' | 'DECLINED' | 'WITHDRAWN';

export interface Propose {
  to: string;
  gives: Item;
  wants: Item;
}

export interface Said {
  player: string;
  text: string;
}

export interface Say {
  text: string;
}

export interface Stack {
  count: number;
}

export interface Rooms {
  Meadow: {
    state: {};
    input: { dx: number; dy: number };
    entities: {
      Walker: { id: number; x: number; y: number; player: string; away: boolean };
      Pickup: { id: number; x: number; y: number; item: 'APPLE' | 'GEM' };
    };
    events: {};
  };
}
