// Each function draws one entity around the origin, in the arena's units.

import { FIGHTER_RADIUS, FULL_HEALTH } from '../rules.js';
import { disc, glow, polygon } from './shapes.js';

/** @import { Type } from '../api.js' */
/** @import { Fighter, Monster, Pen } from '../types.js' */

export const TEAM_COLORS = ['#ffffff', '#ff9d42', '#4cc2ff'];
export const SPECIES_COLORS = { SLIME: '#6fe08a', BAT: '#b58cff', SPITTER: '#ff5f7e' };
export const LOOT_COLORS = { COIN: '#ffd84d', GEM: '#5ff5e3', CROWN: '#ffb02e' };
const INK = '#10142a';

/** @type {(pen: Pen, fighter: Fighter, aim: number, flashing: boolean) => void} */
export const drawFighter = (pen, fighter, aim, flashing) => {
  const color = TEAM_COLORS[fighter.side];
  pen.globalAlpha = fighter.alive ? 1 : 0.25;
  glow(pen, color, 2.4);
  disc(pen, '#00000055', 0.08, 0.2, FIGHTER_RADIUS + 0.05);
  pen.rotate(aim);
  polygon(pen, '#d5dcf5', 0.2, -0.13, 1.15, -0.1, 1.15, 0.1, 0.2, 0.13);
  disc(pen, INK, 0, 0, FIGHTER_RADIUS + 0.06);
  disc(pen, flashing ? '#ffffff' : color, 0, 0, FIGHTER_RADIUS);
  disc(pen, INK, 0.24, 0, 0.22, 0.4);
  disc(pen, '#ffffffcc', 0.28, -0.12, 0.06, 0.14);
  pen.rotate(-aim);
  // An opponent's health is never sent, and reads as zero.
  if (fighter.health > 0) {
    pen.fillStyle = '#000000aa';
    pen.fillRect(-0.85, 0.9, 1.7, 0.26);
    pen.fillStyle = fighter.health > 30 ? '#6fe08a' : '#ff5f7e';
    pen.fillRect(-0.8, 0.95, (1.6 * fighter.health) / FULL_HEALTH, 0.16);
  }
  // Browsers draw a font of under one pixel badly, however much it is scaled up.
  pen.scale(1 / 24, 1 / 24);
  pen.font = '600 13px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.fillStyle = color;
  pen.fillText(fighter.name, 0, -28, 160);
};

/** @type {(pen: Pen, monster: Monster, seconds: number, flashing: boolean) => void} */
export const drawMonster = (pen, { id, species, health }, seconds, flashing) => {
  const color = flashing ? '#ffffff' : SPECIES_COLORS[species ?? 'SLIME'];
  const sway = Math.sin(seconds * (species === 'BAT' ? 16 : 6) + id);
  disc(pen, '#00000055', 0.05, 0.5, 0.65, 0.28);
  if (species === 'BAT') {
    const tip = 0.4 * sway - 0.2;
    for (const side of [-1, 1]) polygon(pen, color, 0, -0.25, side * 1.05, tip - 0.2, side * 0.75, tip + 0.35, side * 0.5, 0.1, 0, 0.3);
    disc(pen, color, 0, 0, 0.42);
  } else if (species === 'SPITTER') {
    const spike = (/** @type {number} */ i) => [Math.cos, Math.sin].map((of) => of((i * Math.PI) / 8 + sway / 8) * (i % 2 ? 0.58 : 0.85));
    polygon(pen, color, ...Array.from({ length: 16 }, (_, i) => spike(i)).flat());
    disc(pen, INK, 0, 0.27, 0.16);
  } else {
    disc(pen, color, 0, 0, 0.7 + 0.07 * sway, 0.6 - 0.07 * sway);
    disc(pen, '#ffffff66', -0.25, -0.33, 0.2, 0.1);
  }
  for (const x of [-0.2, 0.2]) {
    disc(pen, '#ffffff', x, -0.06, 0.14);
    disc(pen, INK, x, -0.03, 0.08);
  }
  for (let pip = 0; pip < health; pip++) disc(pen, color, (pip - (health - 1) / 2) * 0.24, -1.05, 0.07);
};

export function drawBolt(/** @type {Pen} */ pen) {
  glow(pen, SPECIES_COLORS.SPITTER, 0.9);
  disc(pen, SPECIES_COLORS.SPITTER, 0, 0, 0.25);
  disc(pen, '#ffffff', 0, 0, 0.12);
}

export function drawLoot(/** @type {Pen} */ pen, /** @type {Type} */ kind) {
  const color = LOOT_COLORS[kind];
  glow(pen, color, 1.2);
  if (kind === 'COIN') {
    disc(pen, color, 0, 0, 0.34);
    disc(pen, '#d99a1c', 0, 0, 0.22);
    disc(pen, color, 0, 0, 0.06, 0.15);
  } else if (kind === 'GEM') {
    polygon(pen, color, -0.42, -0.1, -0.22, -0.34, 0.22, -0.34, 0.42, -0.1, 0, 0.42);
    polygon(pen, '#ffffff99', -0.16, -0.1, 0, -0.34, 0.16, -0.1, 0, 0.42);
  } else {
    polygon(pen, color, -0.42, 0.32, -0.5, -0.3, -0.22, 0, 0, -0.42, 0.22, 0, 0.5, -0.3, 0.42, 0.32);
    disc(pen, '#e5365c', 0, 0.12, 0.1);
  }
}
