import { Body, densities, init, Shape, Water } from 'metacenter';
import { readMesh, readOutline, repairMesh } from 'metacenter/files';
import { beforeAll, expect, test } from 'vitest';
import { read, vector } from './support.js';

const DEGREE = Math.PI / 180;
const bytes = (text) => new TextEncoder().encode(text);

beforeAll(async () => {
  expect(() => Shape.cuboid(1, 1, 1)).toThrow('call `await init()` first');
  await init();
});

test('a half-dense square rests on its corner', () => {
  const square = new Body(Shape.rectangle(1, 1), { density: 'pine' });
  expect(square.uprightGmIn('fresh')).toBeCloseTo(-1 / 12, 12);
  expect(square.restIn('fresh').heel / DEGREE).toBeCloseTo(45, 6);
  expect(square.allRestsIn(1000)).toHaveLength(4);
});

test('ice floats 89% under in the sea, and steel sinks', () => {
  const [ice, steel] = ['ice', 'steel'].map((density) => new Body(Shape.sphere(1), { density }));
  expect(ice.restIn('sea')).toMatchObject({
    submergedFraction: expect.closeTo(917 / 1025, 9),
    stability: 'neutral',
  });
  expect(steel.outcomeIn('sea')).toBe('sinks');
  expect(() => steel.restIn('sea')).toThrow(/^it sinks/);
  expect(densities().oak).toBe(700);
});

test('a wall-sided barge follows the wall-sided formula', () => {
  const barge = new Body(Shape.cuboid(4, 1, 2), { mass: 4000 });
  const [bm, heel] = [4 / 12 / 0.5, 10 * DEGREE];
  const { gm, points } = barge.rightingCurveIn('fresh', [heel]);
  expect(gm).toBeCloseTo(bm - 0.25, 12);
  expect(points[0].gz).toBeCloseTo(Math.sin(heel) * (gm + (bm * Math.tan(heel) ** 2) / 2), 9);
  expect(barge.imoCriteriaIn('fresh').at(-1)).toMatchObject({ name: 'GM', pass: true });
  expect(barge.shape.hydrostatics(0).bmTransverse).toBeCloseTo(bm, 12);
});

test('a lopsided hull floats level at the waterline that it is given', () => {
  const hull = Shape.compound([Shape.cuboid(4, 1, 2), Shape.sphere(0.5).translated(vector(3, 0, 1))]);
  const rest = new Body(hull, { floatsAt: 0.1, gm: 0.4, fluid: 'sea' }).restIn('sea');
  expect([rest.tilt, rest.surface.waterline, rest.gmTransverse]).toEqual(
    [0, 0.1, 0.4].map((x) => expect.closeTo(x, 7)),
  );
});

test('a sphere has the volume of its cap under water', () => {
  const plane = { up: vector(0, 0, 1), waterline: -0.5 };
  expect(Shape.sphere(1).immerse(plane).volume).toBeCloseTo((Math.PI * 0.25 * 2.5) / 3, 12);
});

test('the dinghy is dry inside, and takes water when it heels', async () => {
  const hull = await readMesh('dinghy.obj', new Blob([read('examples/shapes/dinghy.obj')]));
  const boat = new Body(hull, { density: 2000 });
  expect(boat.restIn('fresh')).toMatchObject({ swamped: false });
  expect(boat.rightingCurveIn('fresh', [0]).downfloodingAngle).toBeLessThan(45 * DEGREE);
  expect(new Body(hull.flooded(), { density: 2000 }).outcomeIn('fresh')).toBe('sinks');
});

test('a box with no lid is closed, and keeps its rim', async () => {
  const { vertices, triangles } = Shape.cuboid(2, 1, 1).toMesh();
  const open = [...triangles].filter((_, at) =>
    triangles.slice(at - (at % 3), at - (at % 3) + 3).some((index) => vertices[3 * index + 1] < 0),
  );
  expect(() => Shape.mesh(vertices, open)).toThrow('does not enclose a volume');
  const repaired = await repairMesh(vertices, open);
  expect(repaired.volume).toBeCloseTo(2, 12);
  expect(repaired.repairs).toEqual([expect.stringContaining('open deck')]);
  expect(new Body(repaired, { mass: 500, gm: 0.3 }).restIn('fresh').freeboard).toBeCloseTo(0.75, 9);
});

test('outlines keep their holes, their islands and their units', async () => {
  const path = 'M0 0h4v4h-4zM1 1h2v2h-2zM6 0h1v1h-1z';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path fill-rule="evenodd" d="${path}"/></svg>`;
  expect((await readOutline('a.svg', bytes(svg), { units: 'm' })).volume).toBeCloseTo(13, 6);
  expect((await readOutline('a.csv', bytes('0,0\n100,0\n0,100\n'), { units: 'cm' })).volume).toBeCloseTo(
    0.5,
    6,
  );
});

test('a Gerstner wave has its shift undone', () => {
  const water = new Water({ waves: [{ amplitude: 1, wavelength: 10, steepness: 1 }] });
  expect(water.sample(vector(2.5, 0, 0)).height).toBeCloseTo(-0.5134, 4);
  expect(water.with({ level: 2 }).sample({ x: 0, y: 0 }).height).toBeCloseTo(3, 6);
});

test.each([
  [() => Shape.cuboid(1, -1, 1), 'a side of a box must be a number above zero, but it is -1'],
  [() => Shape.sphere(undefined), 'the radius must be a number above zero, but it is NaN'],
  [() => Shape.mesh([0, 0, 0, 1]), 'the length of vertices must be a multiple of three'],
  [() => Shape.mesh([0, 0, 0], [0, 0.5, -1]), 'whole numbers'],
  [() => Shape.polygon([[0, 0]]), 'must be an object with x, y'],
  [() => Shape.compound([]), 'flat or empty'],
  [() => Shape.compound([Shape.sphere(1), Shape.circle(1)]), 'the shape must be 3D'],
  [() => new Body(Shape.sphere(1), {}), 'one of density, mass and floatsAt'],
  [() => new Body(Shape.sphere(1), { density: 'pin' }), "but it is 'pin'"],
  [() => new Body(Shape.sphere(1), { mass: 1, cog: 0 }), "unknown key 'cog'"],
  [() => new Body({}, { mass: 1 }), 'expected a Shape'],
  [() => new Water({ sea: { significantHeight: 1 } }), 'peakPeriod must be given'],
  [() => new Water({ level: '2' }), 'level must be a number'],
])('bad input is an error that names its cause: %s', (act, message) => {
  expect(act).toThrow(message);
  expect(act).toThrow(Error);
});

test('a bad file is named, with its place', async () => {
  await expect(readMesh('a.obj', bytes('v 0 0 0\nv 1 nan 0\n'))).rejects.toThrow(/^a.obj: line 2 /);
  await expect(readMesh('a.stl', new Uint8Array())).rejects.toThrow('a.stl: the file is empty');
});

test("a file's body gets the command's warnings, and a sound one gets none", async () => {
  const { readMesh, warningsAbout } = await import('metacenter/files');
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${40 * (bits & 1)} ${5 * ((bits >> 1) & 1)} ${10 * (bits >> 2)}`,
  );
  const file = new Blob([`${corners.join('\n')}\nf 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 1 3 4 2\nf 5 6 8 7`]);
  const warnings = async (options, load) =>
    warningsAbout(new Body(await readMesh('open.obj', file, options), load), 'sea');
  expect(await warnings({}, { density: 300 })).toEqual(
    ['gives no unit', 'single skin'].map((words) => expect.stringContaining(words)),
  );
  expect(await warnings({ units: 'm' }, { floatsAt: 1 })).toEqual([]);
});
