/**
 * Runs in the page, and plays it through its own keys and pointer: it aims at the nearest monster, and
 * walks to the nearest loot. It keeps still while `window.resting` is true.
 */
export async function pilot() {
  const { client, room } = await import('./main.js');
  Object.assign(window, { client, room });
  const steer = () => {
    requestAnimationFrame(steer);
    const me = room.entities('Fighter').mine;
    if (!me) return;
    const nearest = (name) =>
      [...room.entities(name)]
        .map(({ x, y }) => ({ x: x - me.x, y: y - me.y }))
        .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))[0];
    const monster = nearest('Monster') ?? { x: 1, y: 0 };
    const pointer = { pointerType: 'mouse', clientX: innerWidth / 2 + 100 * monster.x, clientY: innerHeight / 2 + 100 * monster.y };
    document.querySelector('#field').dispatchEvent(new PointerEvent('pointermove', pointer));
    const { x, y } = window.resting ? { x: 0, y: 0 } : (nearest('Loot') ?? { x: 32 - me.x, y: 32 - me.y });
    for (const [code, held] of Object.entries({ KeyD: x > 0.7, KeyA: x < -0.7, KeyS: y > 0.7, KeyW: y < -0.7 })) {
      dispatchEvent(new KeyboardEvent(held ? 'keydown' : 'keyup', { code }));
    }
  };
  steer();
}
