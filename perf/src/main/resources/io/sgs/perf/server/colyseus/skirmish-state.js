// The entities of Skirmish as Colyseus schemas, and the views that choose among them.
import { schema, t } from '@colyseus/schema';

const VIEW_RADIUS = 20;
const TEAM = 1;
const OWNER = 2;

/** Sixteen bits over this range make the same steps of 0.01 that SGS sends. */
const coordinate = () => t.quantized({ min: 0, max: 655.35 });

export const Fighter = schema(
  {
    x: coordinate(),
    y: coordinate(),
    aim: t.angle({ bits: 8 }), // Its steps are 0.025, where those of SGS are 0.02.
    name: t.string(),
    side: t.uint8(),
    alive: t.boolean(),
    health: t.uint8().view(TEAM),
    reload: t.uint8().view(OWNER),
    respawn: t.uint8().view(OWNER),
  },
  'Fighter',
);

export const Monster = schema(
  { x: coordinate(), y: coordinate(), species: t.uint8(), health: t.uint8() },
  'Monster',
);

export const Bolt = schema({ x: coordinate(), y: coordinate() }, 'Bolt');

export const Loot = schema({ x: coordinate(), y: coordinate(), kind: t.uint8() }, 'Loot');

export const Arena = schema(
  {
    fighters: t.map(Fighter).view(),
    monsters: t.map(Monster).view(),
    bolts: t.map(Bolt).view(),
    floor: t.map(Loot).view(),
    orange: t.number(),
    blue: t.number(),
    secondsLeft: t.number(),
  },
  'Arena',
);

/**
 * Shows a body to the players who are near it, and hides it from the rest. A bit for each seat
 * remembers who sees it, so that a view is touched only when the body crosses its edge.
 */
export function updateViews(body, fighters) {
  for (const viewer of fighters) {
    const dx = body.x - viewer.x;
    const dy = body.y - viewer.y;
    const near = dx * dx + dy * dy <= VIEW_RADIUS * VIEW_RADIUS;
    if (near === sees(viewer, body)) {
      continue;
    }
    body.seenBy ^= viewer.seatBit;
    const { view } = viewer.client;
    if (!near) {
      view.remove(body.synced);
      continue;
    }
    view.add(body.synced);
    if (body.side === viewer.side) {
      view.add(body.synced, TEAM);
    }
    if (body === viewer) {
      view.add(body.synced, OWNER);
    }
  }
}

export function sees(viewer, body) {
  return (body.seenBy & viewer.seatBit) !== 0;
}
