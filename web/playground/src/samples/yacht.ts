import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';

const tank = await Tank.create({ water: { wind: { velocity: { x: 0, y: 0, z: -8 } } } });
const chord = { x: 1, y: 0, z: 0 };
const sail = { at: { x: 0, y: 2.5, z: 0 }, span: { x: 0, y: 4, z: 0 }, chord, angle: -1.1 };
const keel = { at: { x: 0, y: -1, z: 0 }, span: { x: 0, y: 1.5, z: 0 }, chord };
const boat = tank.add(Shape.cuboid(5, 0.6, 2), { mass: 1000, fittings: { foils: [sail, keel] } });
for (let frame = 0; frame < 300; frame++) tank.advance(1 / 60);
console.log(boat.state().velocity.x); // it sails across the wind
