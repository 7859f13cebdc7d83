// Written by "sgs types" from the game's records. Change those, and run it again.

export interface Api {
  requests: {
    Accept: { body: Accept; answer: null };
    Decline: { body: Decline; answer: null };
    Gather: { body: Gather; answer: Item };
    Offer: { body: Offer; answer: null };
    Say: { body: Say; answer: null };
    Walk: { body: Walk; answer: null };
  };
  events: {
    Said: Said;
    Traded: Traded;
  };
  mirrors: {
    bag: Stack;
    offers: Deal;
    zone: Walker;
  };
}

export interface Accept {
  from: string;
  deal: Deal;
}

export interface Deal {
  gives: Item;
  wants: Item;
}

export interface Decline {
  from: string;
}

export interface Gather { [key: string]: never }

export type Item = 'APPLE' | 'GEM';

export interface Offer {
  to: string;
  deal: Deal;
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

export interface Traded {
  with: string;
  got: Item;
}

export interface Walk {
  dx: number;
  dy: number;
}

export interface Walker {
  x: number;
  y: number;
}
