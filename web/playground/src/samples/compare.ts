import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';

const tank = await Tank.create();
const hull = Shape.cuboid(2.6, 1.2, 1.52);
const load = { density: 500, pointMasses: [{ mass: 4, at: { x: 0, y: 0.7, z: 0.6 } }] };
const exact = tank.add(hull, load);
const probed = tank.add(hull, { ...load, model: 'probes', probes: 2, position: { x: 0, y: 0, z: 5 } });
for (let frame = 0; frame < 3600; frame++) tank.advance(1 / 60);
const heels = [exact, probed].map((body) => 2 * Math.asin(body.state().rotation.x));
console.log(...heels); // in radians: the probes heel it far too much
