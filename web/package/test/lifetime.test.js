import { Body, Floaters, init, Shape, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { BoxGeometry, Mesh } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { run, vector } from './support.js';

beforeAll(init);

test('a freed object is an error, and freeing it twice is not', async () => {
  const [shape, water, floaters, tank] = [Shape.sphere(1), new Water(), new Floaters(), await Tank.create()];
  const [body, afloat] = [new Body(shape, { mass: 1 }), tank.add(shape, { density: 500 })];
  const index = floaters.add(shape, { density: 500 });
  floaters.remove(index);
  expect(() => floaters.waterAboard(index)).toThrow('there is no body 0');
  tank.remove(afloat);
  expect(() => afloat.pose()).toThrow('there is no such body');
  for (const one of [shape, water, floaters, shape, water, floaters]) one.free();
  expect(() => body.restIn('sea')).toThrow('this shape has been freed');
  expect(() => shape.scaled(2)).toThrow('this shape has been freed');
  expect(() => tank.add(shape, { density: 1 })).toThrow('this shape has been freed');
  expect(() => water.sample(vector(0, 0, 0))).toThrow('this water has been freed');
  expect(() => floaters.step(0, 0.01)).toThrow('has been freed');
  tank.free();
  expect(() => tank.advance(0.1)).toThrow('this tank has been freed');
  expect(() => afloat.state()).toThrow('this tank has been freed');
});

test('what was made from a shape outlives it', async () => {
  const [tank, unit] = [await Tank.create(), Shape.cuboid(1, 1, 1)];
  const flat = unit.scaled(vector(1, 0.4, 1));
  unit.free();
  const crate = tank.add(flat, { density: 650 });
  flat.free();
  run(tank, 20);
  expect(crate.forces().submergedFraction).toBeCloseTo(0.65, 3);
});

test('one body that fails leaves the others their forces', () => {
  const floaters = new Floaters();
  const [bad, good] = [0, 1].map(() => floaters.add(Shape.cuboid(1, 1, 1), { density: 500 }));
  floaters.positions[3 * bad] = NaN;
  expect(() => floaters.step(0, 0.01)).toThrow("body 0: the body's position");
  expect([floaters.forces[3 * bad + 1], floaters.forces[3 * good + 1]]).toEqual([0, expect.closeTo(4905, 6)]);
});

test('a height function that throws fails its body, and the error comes out after the step', async () => {
  const height = (x) => (x > 5 ? null.height : 0.5);
  const tank = await Tank.create({ water: { heightField: { height } } });
  const [near, far] = [0, 10].map((x) =>
    tank.add(Shape.cuboid(1, 0.4, 1), { density: 650, position: vector(x, 0, 0) }),
  );
  expect(() => tank.step()).toThrow(/the height function threw: .*null/);
  expect(() => tank.water.sample(vector(9, 0, 0))).toThrow('the height function threw');
  expect(tank.events()).toContainEqual({
    kind: 'failed',
    body: far,
    message: expect.stringContaining('height function'),
  });
  tank.remove(far);
  run(tank, 20);
  expect(near.state().position.y).toBeCloseTo(0.44, 3);
});

test('memory stays flat as bodies, shapes and errors come and go', async () => {
  const [tank, floaters, mesh] = [await Tank.create(), new Floaters(), new Mesh(new BoxGeometry(1, 0.4, 1))];
  const modules = await Promise.all(
    ['core', 'tank'].map(async (name) => (await import(`../generated/${name}.js`)).default()),
  );
  const churn = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const shape = Shape.cuboid(1, 0.4, 1 + round / 1e4);
      const bodies = [shape, mesh].map((source, x) =>
        tank.add(source, { density: 500, position: vector(5 * x, 0, 0) }),
      );
      const index = floaters.add(shape, { density: 500 });
      tank.step();
      floaters.step(0, 0.01);
      expect(() => tank.add(shape, { density: -1 })).toThrow();
      bodies.forEach((body) => tank.remove(body));
      floaters.remove(index);
      shape.free();
    }
    return modules.map(({ memory }) => memory.buffer.byteLength);
  };
  const warm = churn(200);
  expect(churn(1500)).toEqual(warm);
});
