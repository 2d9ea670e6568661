import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';

const tank = await Tank.create();
const leaks = [{ at: { x: 0, y: -1, z: 0 }, area: 0.1 }];
const ship = tank.add(Shape.cuboid(20, 2, 5), { floatsAt: 0, fittings: { floodable: true, leaks } });
for (let frame = 0; frame < 600; frame++) tank.advance(1 / 60);
console.log(ship.waterAboard()); // in m³
