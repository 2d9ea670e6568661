import type { Plane, Pose, Shape, Vector2 } from 'metacenter';
import { wrapped } from '../figures';
import type { Experiment } from './experiment';
import { dot, plus, toBody, toWorld, turned } from './plane';

/** All that is drawn and said about the body at one moment. Points are in the world. */
export interface Reading {
  pose: Pose<2>;
  heel: number;
  outline: Vector2[];
  displaced: Vector2[][];
  aboard: Vector2[][];
  gravity: Vector2;
  buoyancy?: Vector2;
  metacenter?: Vector2;
  /** Buoyancy over weight, from the displaced volume. */
  lift: number;
  /** The share of the most that it could displace. */
  submerged: number;
  /** The mass of water aboard, over its own, while the rim is above the sea. */
  flooding: number;
  isStill: boolean;
  /** The longest arm that counts as none. */
  slack: number;
}

/** The surface of the water aboard, found by halving. */
function levelAboard({ shape, flooded, afloat }: Experiment, up: Vector2): Plane<2> {
  const heights = (points: Vector2[]): number[] => points.map((point) => dot(up, point));
  let low = Math.min(...heights(shape.toRings().flat()));
  let high = Math.min(...heights(shape.hollows().flatMap(({ rim }) => rim)));
  for (let round = 0; round < 12; round++) {
    const plane = { up, waterline: 0.5 * (low + high) };
    if (shape.immerse(plane).volume - flooded.immerse(plane).volume < afloat.waterAboard())
      low = plane.waterline;
    else high = plane.waterline;
  }
  return { up, waterline: low };
}

function isOpenTo(sea: Plane<2>, shape: Shape<2>): boolean {
  return shape.hollows().some(({ rim }) => rim.some((point) => dot(sea.up, point) < sea.waterline));
}

/** The body's mass and G, with the water aboard as a load. Once the rim is under, that water is just the sea. */
function laden(
  experiment: Experiment,
  sea: Plane<2>,
  up: Vector2,
): { mass: number; center: Vector2; level?: Plane<2> } {
  const { shape, flooded, afloat, body, tank } = experiment;
  const { mass, centerOfGravity } = body.massProperties;
  if (afloat.waterAboard() === 0 || isOpenTo(sea, shape)) return { mass, center: centerOfGravity };
  const level = levelAboard(experiment, up);
  let [total, center] = [mass, centerOfGravity];
  for (const [part, sign] of [
    [shape, 1],
    [flooded, -1],
  ] as const) {
    const { volume, centerOfBuoyancy } = part.immerse(level);
    total += sign * volume * tank.water.fluid;
    center = plus(
      center,
      plus(centerOfBuoyancy ?? center, center, -1),
      (sign * volume * tank.water.fluid) / total,
    );
  }
  return { mass: total, center, level };
}

export function read(experiment: Experiment): Reading {
  const { shape, afloat, tank, body } = experiment;
  const [pose, { velocity, angularVelocity }, own] = [afloat.pose(), afloat.state(), body.massProperties];
  const inWorld = (points: Vector2[]): Vector2[] => points.map((point) => toWorld(pose, point));
  const middle = toWorld(pose, own.centerOfGravity);

  // The waves are much longer than the body, so their slope over G stands for them.
  const { height, normal } = tank.water.sample(middle, tank.drawingTime);
  const up = turned(normal, -pose.rotation);
  const plane = { up, waterline: dot(up, toBody(pose, { x: middle.x, y: height })) };
  const { volume, centerOfBuoyancy, waterplaneArea, waterplaneMoments } = shape.immerse(plane);
  const buoyancy = centerOfBuoyancy ? toWorld(pose, centerOfBuoyancy) : undefined;
  const bm = (waterplaneMoments[0] + waterplaneMoments[4]) / volume;
  const { mass, center, level } = laden(experiment, plane, turned({ x: 0, y: 1 }, -pose.rotation));
  return {
    pose,
    heel: wrapped(-pose.rotation),
    outline: inWorld(experiment.outline),
    displaced: shape.submergedOutline(plane).map(inWorld),
    aboard: level ? shape.submergedOutline(level).map(inWorld) : [],
    gravity: toWorld(pose, center),
    buoyancy,
    metacenter: buoyancy && waterplaneArea > 0 ? plus(buoyancy, normal, bm) : undefined,
    lift: (volume * tank.water.fluid) / mass,
    submerged: volume / (isOpenTo(plane, shape) ? experiment.flooded : shape).enclosedVolume(),
    flooding: mass / own.mass - 1,
    isStill: Math.hypot(velocity.x, velocity.y) < 0.01 && Math.abs(angularVelocity) < 0.004,
    // Nicks beside a true hollow shift the B that is drawn, but not the one that acts.
    slack: shape.hollows().length > 1 ? 0.02 : 0.002,
  };
}
