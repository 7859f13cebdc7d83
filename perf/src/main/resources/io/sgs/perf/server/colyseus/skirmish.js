// The rules of examples/skirmish on Colyseus. They run on plain objects, which are copied to their
// schemas once in each tick. Colyseus is spared lag compensation, checkpoints and players' bags.
import { StateView } from '@colyseus/schema';
import { Arena, Bolt, Fighter, Loot, Monster, sees, updateViews } from './skirmish-state.js';

const MESSAGE = 0x30;
const INPUT = 3;
const MAX_WAITING_INPUTS = 5;

const TICKS_PER_SECOND = 20;
const SIZE = 64;
const PILLAR_SPACING = 16;
const PILLAR_RADIUS = 1.5;
const FIGHTER_RADIUS = 0.6;
const MONSTER_RADIUS = 0.7;
const BOLT_RADIUS = 0.25;
const MONSTERS = 56;
const MOST_LOOT = 24;
const LOOT_POINTS = [2, 5, 15];
const SPECIES = [
  { id: 0, speed: 2.5, sight: 7, hits: 2, spits: false },
  { id: 1, speed: 5, sight: 6, hits: 1, spits: false },
  { id: 2, speed: 1.5, sight: 12, hits: 3, spits: true },
];

const between = (least, most) => least + Math.random() * (most - least);
const below = (limit) => Math.floor(Math.random() * limit);
const anyAngle = () => between(0, 2 * Math.PI);
const squaredDistance = (one, other) => (one.x - other.x) ** 2 + (one.y - other.y) ** 2;
const isWithin = (distance, one, other) => squaredDistance(one, other) < distance * distance;

/** Moves a body, which slides along a wall or a pillar. Returns whether it touched one. */
function move(body, dx, dy, radius) {
  const wantedX = body.x + dx;
  const wantedY = body.y + dy;
  body.x = Math.max(radius, Math.min(SIZE - radius, wantedX));
  body.y = Math.max(radius, Math.min(SIZE - radius, wantedY));
  const outX = body.x - (Math.floor(body.x / PILLAR_SPACING) + 0.5) * PILLAR_SPACING;
  const outY = body.y - (Math.floor(body.y / PILLAR_SPACING) + 0.5) * PILLAR_SPACING;
  const distance = Math.sqrt(outX * outX + outY * outY);
  const overlap = PILLAR_RADIUS + radius - distance;
  if (overlap > 0 && distance > 0) {
    body.x += (outX / distance) * overlap;
    body.y += (outY / distance) * overlap;
  }
  return body.x !== wantedX || body.y !== wantedY;
}

function advance(body, speed, radius) {
  const stride = speed / TICKS_PER_SECOND;
  return move(body, Math.cos(body.heading) * stride, Math.sin(body.heading) * stride, radius);
}

/** Returns how far a ray goes before it enters a circle, or infinity if it misses. */
function rayDistance(ray, x, y, radius) {
  const along = (x - ray.x) * ray.dx + (y - ray.y) * ray.dy;
  const aside = (x - ray.x) * ray.dy - (y - ray.y) * ray.dx;
  return along < 0 || Math.abs(aside) > radius
    ? Infinity
    : Math.max(0, along - Math.sqrt(radius * radius - aside * aside));
}

/** Every entity has the same fields, so that V8 compiles the code that handles them only once. */
class Body {
  heading = 0;
  health = 0;
  restTicks = 0; // The ticks until it attacks again, until it respawns, or until a bolt falls.
  species = null;
  seenBy = 0;
  // Only a fighter uses these.
  side = 0;
  seatBit = 0;
  client = null;
  inputs = null;

  constructor(id, synced, x, y) {
    this.id = id;
    this.synced = synced;
    this.x = x;
    this.y = y;
  }
}

class Match {
  fighters = [];
  monsters = [];
  bolts = [];
  floor = [];
  ticks = 0;
  lastId = 0;

  constructor(room) {
    this.room = room;
    room.state = new Arena({ orange: 0, blue: 0 });
    this.state = room.state;
  }

  add(group, synced, x, y) {
    const body = new Body(++this.lastId, synced, x, y);
    this[group].push(body);
    this.state[group].set(body.id.toString(36), synced);
    return body;
  }

  remove(group, body) {
    this[group].splice(this[group].indexOf(body), 1);
    this.state[group].delete(body.id.toString(36));
  }

  join(client) {
    const seat = this.fighters.length;
    const side = 1 + (seat % 2);
    const fighter = this.add('fighters', new Fighter({ name: client.sessionId, side }), 0, 0);
    Object.assign(fighter, { side, seatBit: 1 << seat, client, inputs: [] });
    client.userData = fighter;
    client.view = new StateView();
    this.spawn(fighter);
  }

  spawn(fighter) {
    fighter.x = fighter.side === 1 ? 16 : SIZE - 16;
    fighter.y = SIZE / 2 + between(-4, 4);
    fighter.health = 100;
  }

  tick() {
    this.state.secondsLeft = 2 ** 31 - Math.floor(++this.ticks / TICKS_PER_SECOND);
    this.fighters.forEach(this.play, this);
    for (let missing = MONSTERS - this.monsters.length; missing > 0; missing--) {
      this.trySpawn();
    }
    this.monsters.forEach(this.act, this);
    this.bolts.slice().forEach(this.fly, this);
    this.floor.slice().forEach(this.offer, this);
    for (const group of [this.fighters, this.monsters, this.bolts, this.floor]) {
      group.forEach(this.show, this);
    }
    this.room.broadcastPatch();
  }

  show(body) {
    const { synced } = body;
    synced.x = body.x;
    synced.y = body.y;
    if (body.client !== null) {
      synced.aim = body.heading;
      synced.alive = body.health > 0;
      synced.health = body.health;
      synced.reload = body.health > 0 ? body.restTicks : 0;
      synced.respawn = body.health > 0 ? 0 : body.restTicks;
    }
    updateViews(body, this.fighters);
  }

  play(fighter) {
    const input = fighter.inputs.shift();
    if (fighter.health === 0) {
      if (--fighter.restTicks === 0) {
        this.spawn(fighter);
      }
    } else if (input !== undefined) {
      const length = Math.sqrt(input.dx * input.dx + input.dy * input.dy);
      const stride = 7 / TICKS_PER_SECOND / Math.max(1, length);
      move(fighter, input.dx * stride, input.dy * stride, FIGHTER_RADIUS);
      fighter.heading = input.aim;
      fighter.restTicks = Math.max(0, fighter.restTicks - 1);
      if (input.fire && fighter.restTicks === 0) {
        fighter.restTicks = 4;
        this.shoot(fighter);
      }
    }
  }

  shoot(shooter) {
    const aim = shooter.heading;
    const ray = { x: shooter.x, y: shooter.y, dx: Math.cos(aim), dy: Math.sin(aim) };
    let least = 14;
    for (let x = PILLAR_SPACING / 2; x < SIZE; x += PILLAR_SPACING) {
      for (let y = PILLAR_SPACING / 2; y < SIZE; y += PILLAR_SPACING) {
        least = Math.min(least, rayDistance(ray, x, y, PILLAR_RADIUS));
      }
    }
    let target = null;
    const foes = this.fighters.filter((other) => other.health > 0 && other.side !== shooter.side);
    for (const other of this.monsters.concat(foes)) {
      const radius = other.species === null ? FIGHTER_RADIUS : MONSTER_RADIUS;
      const distance = rayDistance(ray, other.x, other.y, radius);
      if (distance < least) {
        target = other;
        least = distance;
      }
    }
    this.sendAbout(shooter, 0, [shooter.id, hundredths(aim), hundredths(least), target?.id ?? 0]);
    if (target?.species === null) {
      this.hurt(target, 20, shooter);
    } else if (target !== null) {
      target.synced.health = --target.health;
      if (target.health === 0) {
        this.slay(target, shooter);
      }
    }
  }

  /** Events have numbers for their types and arrays for their fields, which is their least size. */
  sendAbout(body, type, fields) {
    for (const fighter of this.fighters) {
      if (sees(fighter, body)) {
        fighter.client.send(type, fields);
      }
    }
  }

  hurt(victim, damage, shooter) {
    victim.health = Math.max(0, victim.health - damage);
    victim.client.send(1, damage);
    if (victim.health === 0) {
      victim.restTicks = 3 * TICKS_PER_SECOND;
      this.room.broadcast(3, [victim.synced.name, shooter?.synced.name ?? '']);
      if (shooter !== null) {
        this.score(shooter, 10);
      }
    }
  }

  slay(monster, shooter) {
    this.remove('monsters', monster);
    this.sendAbout(monster, 2, [hundredths(monster.x), hundredths(monster.y), monster.species.id]);
    this.score(shooter, 1);
    const roll = below(60);
    if (roll < 20) {
      if (this.floor.length === MOST_LOOT) {
        this.remove('floor', this.floor[0]);
      }
      const kind = roll === 0 ? 2 : roll < 6 ? 1 : 0;
      this.add('floor', new Loot({ kind }), monster.x, monster.y);
    }
  }

  score(fighter, points) {
    this.state[fighter.side === 1 ? 'orange' : 'blue'] += points;
  }

  offer(loot) {
    const finder = this.nearestPrey(loot, 1.3);
    if (finder !== null) {
      const points = LOOT_POINTS[loot.synced.kind];
      this.score(finder, points);
      finder.health = Math.min(100, finder.health + 5 * points);
      this.remove('floor', loot);
    }
  }

  trySpawn() {
    const place = { x: between(1, SIZE - 1), y: between(1, SIZE - 1) };
    if (!this.fighters.some((fighter) => isWithin(12, fighter, place))) {
      const species = SPECIES[Math.max(0, below(4) - 1)];
      const synced = new Monster({ species: species.id, health: species.hits });
      const monster = this.add('monsters', synced, place.x, place.y);
      Object.assign(monster, { species, health: species.hits, heading: anyAngle() });
    }
  }

  act(monster) {
    let prey = null;
    if (monster.restTicks > 0) {
      monster.restTicks--;
    } else {
      prey = this.nearestPrey(monster, monster.species.sight);
    }
    if (prey !== null) {
      monster.heading = Math.atan2(prey.y - monster.y, prey.x - monster.x);
      this.attack(monster, prey);
    } else if (below(40) === 0) {
      monster.heading = anyAngle();
    }
    if (advance(monster, monster.species.speed * (prey === null ? 0.5 : 1), MONSTER_RADIUS)) {
      monster.heading = anyAngle();
    }
  }

  attack(monster, prey) {
    if (monster.species.spits) {
      const bolt = this.add('bolts', new Bolt(), monster.x, monster.y);
      bolt.heading = monster.heading;
      bolt.restTicks = monster.restTicks = 2 * TICKS_PER_SECOND;
    } else if (isWithin(MONSTER_RADIUS + FIGHTER_RADIUS, monster, prey)) {
      this.hurt(prey, 8, null);
      monster.heading += Math.PI;
      monster.restTicks = (TICKS_PER_SECOND * 3) / 4;
    }
  }

  fly(bolt) {
    const blocked = advance(bolt, 7, BOLT_RADIUS);
    const struck = this.nearestPrey(bolt, BOLT_RADIUS + FIGHTER_RADIUS);
    if (struck !== null) {
      this.hurt(struck, 12, null);
    }
    if (blocked || struck !== null || --bolt.restTicks === 0) {
      this.remove('bolts', bolt);
    }
  }

  nearestPrey(hunter, range) {
    let nearest = null;
    let least = range * range;
    for (const fighter of this.fighters) {
      const distance = squaredDistance(hunter, fighter);
      if (distance < least && fighter.health > 0) {
        nearest = fighter;
        least = distance;
      }
    }
    return nearest;
  }
}

function hundredths(value) {
  return Math.round(100 * value);
}

/** Inputs are raw bytes, which cost Colyseus less than its own schemas for input. */
function takeInput(client, bytes) {
  const { inputs } = client.userData;
  if (bytes[0] === INPUT) {
    inputs.push({
      dx: bytes.readFloatBE(1),
      dy: bytes.readFloatBE(5),
      aim: bytes.readFloatBE(9),
      fire: bytes[13] !== 0,
    });
  }
  if (inputs.length > MAX_WAITING_INPUTS) {
    inputs.shift();
  }
}

export function playSkirmish(room) {
  const match = new Match(room);
  room.onJoin = (client) => match.join(client);
  room.onMessageBytes(MESSAGE, takeInput);
  room.setTimestep(() => match.tick(), 1000 / TICKS_PER_SECOND);
}
