import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';

const tank = await Tank.create();
const motor = { at: { x: -2, y: -0.4, z: 0 }, direction: { x: 1, y: 0, z: 0 }, thrust: 2000, diameter: 0.4 };
const boat = tank.add(Shape.cuboid(4, 1, 2), { mass: 4000, fittings: { thrusters: [motor] } });
boat.setFitting('thrusters', 0, { throttle: 0.8 });
for (let frame = 0; frame < 600; frame++) tank.advance(1 / 60);
console.log(boat.state().velocity.x); // in m/s
