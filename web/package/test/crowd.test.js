import { Crowd, Floaters, init, Shape } from 'metacenter';
import { beforeAll, describe, expect, test } from 'vitest';
import { vector } from './support.js';

const [DT, G] = [1 / 60, 9.81];

beforeAll(init);

/** An engine in which bodies only rise and fall. */
function heave(crowd, bodies, steps, start = 0) {
  const masses = bodies.map((body) => crowd.massProperties(body).mass);
  for (let tick = start; tick < start + steps; tick++) {
    crowd.step(tick * DT, DT);
    bodies.forEach((body, place) => {
      const y = crowd.dimension * body + 1;
      crowd.velocities[y] += (crowd.forces[y] / masses[place] - G) * DT;
      crowd.positions[y] += crowd.velocities[y] * DT;
    });
  }
}

const lift = (crowd, body) => crowd.forces[crowd.dimension * body + 1];

describe.each([
  { dimension: 3, crate: () => Shape.cuboid(1, 0.4, 1), ball: () => Shape.sphere(0.5) },
  { dimension: 2, crate: () => Shape.rectangle(1, 0.4), ball: () => Shape.circle(0.5) },
])('in $dimension dimensions', ({ dimension, crate, ball }) => {
  /** Crates 10 m apart along x, which displace 200 kg where they start. */
  function row(count, water, options = {}) {
    const [crowd, shape] = [new Crowd({ dimension, water }), crate()];
    for (let body = 0; body < count; body++) {
      expect(crowd.add(shape, { density: 500, resistance: 'none', ...options })).toBe(body);
      crowd.positions[dimension * body] = 10 * body;
    }
    return crowd;
  }
  const isAfloat = (crowd, body) => Math.abs(lift(crowd, body) / (200 * G) - 1) < 1e-3;

  test('mixed bodies each sink until they displace their weight', () => {
    const crowd = new Crowd({ dimension, water: { fluid: 'sea' } });
    const densities = [200, 650, 400, 900];
    const bodies = densities.map((density, place) => crowd.add(place % 2 ? crate() : ball(), { density }));
    heave(crowd, bodies, 3600);
    for (const body of bodies) expect(crowd.submergedFractions[body]).toBeCloseTo(densities[body] / 1025, 3);
    expect(crowd.positions[dimension + 1]).toBeCloseTo(0.2 - (0.4 * 650) / 1025, 3);
  });

  test('a heeled crate has the righting moment of the wall-sided formula', () => {
    const [crowd, heel] = [row(2), 0.2];
    if (dimension === 2) crowd.rotations[1] = heel;
    else crowd.rotations.set([0, 0, Math.sin(heel / 2), Math.cos(heel / 2)], 4);
    crowd.step(0, 1e-3);
    const bm = 1 / (12 * 0.2);
    const arm = Math.sin(heel) * (bm - 0.1 + 0.5 * bm * Math.tan(heel) ** 2);
    expect(crowd.torques[dimension === 2 ? 1 : 5] / (-200 * G * arm)).toBeCloseTo(1, 3);
  });

  test('added mass resists an applied force', () => {
    const crowd = row(1, {}, { resistance: { heaveAddedMass: 600 } });
    crowd.appliedForces[1] = 800;
    crowd.step(0, 1e-3);
    expect((lift(crowd, 0) + 800) / 200 - G).toBeCloseTo(1, 2);
  });

  test('a removed body gets no force, and the next one starts afresh in its place', () => {
    const crowd = row(30);
    crowd.velocities[dimension * 7] = NaN;
    crowd.remove(7);
    crowd.step(0, DT);
    expect([lift(crowd, 7), isAfloat(crowd, 8), crowd.failures]).toEqual([0, true, []]);
    expect(() => crowd.remove(7)).toThrow('there is no body 7');
    expect(crowd.add(crate(), { density: 500, resistance: 'none' })).toBe(7);
    crowd.step(DT, DT);
    expect([isAfloat(crowd, 7), crowd.places, crowd.positions[dimension * 29]]).toEqual([true, 30, 290]);
  });

  test('a clone repeats the same steps bit for bit, and outlives its original', () => {
    const crowd = new Crowd({ dimension, water: { waves: [{ amplitude: 0.2, wavelength: 9 }] } });
    const bodies = [crate(), ball()].map((shape) => crowd.add(shape, { density: 300 }));
    heave(crowd, bodies, 20);
    const saved = crowd.clone();
    heave(crowd, bodies, 40, 20);
    expect(saved.positions).not.toEqual(crowd.positions);
    crowd.free();
    heave(saved, bodies, 40, 20);
    expect([saved.positions, saved.forces]).toEqual([crowd.positions, crowd.forces]);
    expect(() => crowd.step(0, DT)).toThrow('this crowd has been freed');
  });

  test('an origin keeps millimetres far from that of the water', () => {
    const crowd = row(1, { level: 1e6 });
    crowd.setOrigin(vector(0, 1e6, 0));
    crowd.positions[1] = -0.004;
    crowd.step(0, DT);
    expect(crowd.submergedFractions[0]).toBeCloseTo(0.51, 4);
  });

  test('only a watched body has terms', () => {
    const crowd = row(2);
    crowd.watch(1);
    crowd.step(0, DT);
    expect(crowd.terms(0)).toBeNull();
    expect(crowd.terms(1).buoyancy.force.y / (200 * G)).toBeCloseTo(1, 3);
  });

  test('a body that is asleep gets no force, and keeps its submerged fraction', () => {
    const crowd = row(2);
    crowd.step(0, DT);
    crowd.setAsleep(0, true);
    crowd.set(1, { asleep: true });
    crowd.set(1, { gravityScale: 1 });
    crowd.step(DT, DT);
    expect([lift(crowd, 0), lift(crowd, 1)]).toEqual([0, 0]);
    expect(crowd.submergedFractions[1]).toBeCloseTo(0.5, 4);
    crowd.setAsleep(1, false);
    crowd.step(2 * DT, DT);
    expect(isAfloat(crowd, 1)).toBe(true);
  });

  test('a NaN fails only its own body, and only while it lasts', () => {
    const crowd = row(20);
    crowd.velocities[dimension * 5] = NaN;
    crowd.step(0, DT);
    expect(crowd.failures).toEqual([{ index: 5, message: expect.stringContaining('velocity') }]);
    expect([isAfloat(crowd, 4), lift(crowd, 5), isAfloat(crowd, 6)]).toEqual([true, 0, true]);
    crowd.velocities[dimension * 5] = 0;
    crowd.step(DT, DT);
    expect([crowd.failures, isAfloat(crowd, 5)]).toEqual([[], true]);
  });

  test("each body gets the height function's own error for its place", () => {
    const errors = { 2: new RangeError('off the map'), 4: new Error('not loaded') };
    const height = (x) => {
      const body = Math.round(x / 10);
      if (errors[body]) throw errors[body];
      return body === 3 ? NaN : 0;
    };
    const crowd = row(6, { heightField: { height } });
    crowd.positions[0] = NaN;
    crowd.step(0, DT);
    expect(crowd.failures).toEqual([
      { index: 0, message: expect.stringContaining('position') },
      { index: 2, message: 'the height function threw: off the map', cause: errors[2] },
      { index: 3, message: expect.stringContaining('height function') },
      { index: 4, message: 'the height function threw: not loaded', cause: errors[4] },
    ]);
    expect([isAfloat(crowd, 1), isAfloat(crowd, 5)]).toEqual([true, true]);
    expect(crowd.water.sample(vector(0, 0, 0)).height).toBe(0);
  });
});

test("Floaters does not blame the height function for another body's NaN", () => {
  const height = (x) => {
    if (x > 5) throw new Error('off the map');
    return 0;
  };
  const floaters = new Floaters({ heightField: { height } });
  for (const x of [NaN, 10]) {
    const body = floaters.add(Shape.cuboid(1, 0.4, 1), { density: 500 });
    floaters.positions[3 * body] = x;
  }
  expect(() => floaters.step(0, DT)).toThrow("body 0 (and 1 more): the body's position");
});

test("the arrays stay valid when WebAssembly's memory grows", () => {
  const [crowd, other, shape] = [new Crowd(), new Crowd(), Shape.cuboid(1, 0.4, 1)];
  crowd.add(shape, { density: 500 });
  const { positions, submergedFractions } = crowd;
  for (let body = 0; body < 50_000; body++) other.add(shape, { density: 500 });
  positions[1] = -0.1;
  crowd.step(0, DT);
  expect(submergedFractions[0]).toBeCloseTo(0.75, 4);
  other.free();
});

test('a boat is bailed out, and a refused change changes nothing', () => {
  const outline = [-1, 0, 1, 0, 1, 1, 0.9, 1, 0.9, 0.1, -0.9, 0.1, -0.9, 1, -1, 1];
  const points = outline.flatMap((x, place) => (place % 2 ? [] : [{ x, y: outline[place + 1] }]));
  const crowd = new Crowd({ dimension: 2 });
  const boat = crowd.add(Shape.polygon(points), { mass: 300 });
  crowd.set(boat, { waterAboard: 0.25 });
  crowd.forgetContacts(boat);
  const massProperties = { ...crowd.massProperties(boat), mass: 400 };
  expect(() => crowd.set(boat, { massProperties, waterAboard: -1 })).toThrow('the water aboard');
  expect(() => crowd.set(boat, { waterAboard: 0, looseMass: -1 })).toThrow('the loose mass');
  expect(crowd.massProperties(boat).mass).toBeCloseTo(300, 9);
  expect(crowd.waterAboard(boat)).toBeCloseTo(0.25, 9);
  crowd.set(boat, { massProperties, waterAboard: 0 });
  expect([crowd.massProperties(boat).mass, crowd.waterAboard(boat)]).toEqual([400, 0]);
});

test('bad input gets a clear error', () => {
  expect(() => new Crowd({ dimension: 4 })).toThrow('dimension must be 2 or 3');
  expect(() => new Crowd({ fluid: 'sea' })).toThrow("unknown key 'fluid'");
  expect(() => new Crowd({ origin: vector(NaN, 0, 0) })).toThrow('the origin');
  const crowd = new Crowd();
  expect(() => crowd.add(Shape.rectangle(1, 1), { density: 500 })).toThrow('the shape must be 3D');
  expect(() => crowd.add(Shape.sphere(1), {})).toThrow('one of density, mass and floatsAt');
  expect(() => crowd.terms(0)).toThrow('there is no body 0');
  expect(() => crowd.step(0, 0)).toThrow('the step');
  crowd.add(Shape.sphere(1), { density: 500 });
  structuredClone(crowd.forces, { transfer: [crowd.forces.buffer] });
  expect(() => crowd.step(0, DT)).toThrow('long enough');
});
