import type { Vector2 } from 'metacenter';
import type { Tank } from 'metacenter/tank';
import { fixed, range } from '../figures';
import type { Easel } from './easel';
import { type Experiment, FLOOR, WALLS } from './experiment';
import { plus, toWorld } from './plane';
import type { Reading } from './reading';

export const COLORS = {
  ink: '#12293a',
  weight: '#d6431f',
  buoyancy: '#06805f',
  metacenter: '#6b3fd1',
  arm: '#b3127a',
  floor: '#7a4a12',
  edge: '#1450d2',
};
const AIR = '#fbf1de';
/** The length of the weight's arrow, in metres. */
export const WEIGHT = 1.25;
const [UP, DOWN] = [1, -1].map((y) => ({ x: 0, y }));

function materialColors(density: number): string[] {
  if (density > 1400) return ['#aab4be', '#7d8995'];
  if (density > 960) return ['#e9bfa3', '#cf9a7c'];
  if (density > 880) return ['#ffffff', '#d3ecf6'];
  return density > 600 ? ['#d8a264', '#b57c42'] : ['#f6cf8e', '#e5ab5c'];
}

/** Sky, water and floor. Returns the outline of the water. */
export function paintTank(easel: Easel, tank: Tank<2>): Vector2[] {
  const { min, max } = easel.begin();
  const box = (left: number, right: number, bottom: number, top: number): Vector2[] => [
    { x: left, y: bottom },
    { x: right, y: bottom },
    { x: right, y: top },
    { x: left, y: top },
  ];
  easel.shape([box(min.x, max.x, min.y, max.y)], { fill: easel.gradient(3, 0, '#cfe6ee', '#eaf0e8', AIR) });
  const surface = range(min.x, max.x, 80).map((x) => ({
    x,
    y: tank.water.sample({ x, y: 0 }, tank.drawingTime).height,
  }));
  const water = [...surface, { x: max.x, y: min.y - 1 }, { x: min.x, y: min.y - 1 }];
  easel.shape([water], { fill: easel.gradient(0.3, FLOOR, '#6cc3cf', '#2a8fab', '#0c4f72') });
  easel.line(surface, '#ffffff', 2);
  easel.shape([box(min.x, max.x, Math.min(min.y, FLOOR), FLOOR)], { fill: '#b6a67e' });
  for (const side of [-1, 1]) easel.shape([box(side * WALLS, side * 100, FLOOR, 100)], { fill: '#12293a14' });
  return water;
}

export function paintBody(easel: Easel, experiment: Experiment, reading: Reading, water: Vector2[]): void {
  const { outline, displaced, aboard, pose } = reading;
  const { density, ballast } = experiment.settings;
  const heights = outline.map(({ y }) => y);
  easel.shape(displaced, { fill: AIR });
  if (experiment.liquids.length === 0) easel.shape(aboard, { fill: '#4aa9bd' });
  const fill = easel.gradient(Math.max(...heights), Math.min(...heights), ...materialColors(density));
  easel.shape([outline], { fill, stroke: COLORS.ink, width: 2 });
  easel.context.save();
  easel.context.clip(easel.path([water]));
  easel.shape(displaced, { fill: '#14b8a04d' });
  easel.context.restore();
  easel.shape(displaced, { stroke: '#ffffff', width: 2 });
  const spaces = experiment.liquids.map(({ space }) =>
    space.toRings()[0].map((corner) => toWorld(pose, corner)),
  );
  if (spaces.length > 0) {
    easel.shape(spaces, { fill: AIR });
    easel.shape(aboard, { fill: '#4aa9bd' });
    easel.shape(spaces, { stroke: COLORS.ink, width: 2 });
  }
  const corners = displaced.flat();
  if (corners.length < 24)
    corners.forEach((corner) => easel.dot(corner, 3.5, { fill: '#ffffff', stroke: COLORS.ink }));
  if (ballast > 0) {
    easel.dot(toWorld(pose, experiment.keel), 5 + 7 * Math.sqrt(ballast), {
      fill: '#38434d',
      stroke: '#ffffff',
    });
  }
}

export function paintForces(
  easel: Easel,
  { up, gravity, buoyancy, metacenter, arm, gm, lift, footing }: Reading,
): void {
  const point = (name: string, at: Vector2, side: number, color: string, rise = 0): void => {
    easel.dot(at, 6, { fill: color, stroke: '#ffffff', width: 2 });
    easel.label(name, at, [18 * side, rise], color);
  };
  const side = arm < -0.01 ? -1 : 1;
  easel.arrow(gravity, DOWN, WEIGHT, COLORS.weight);
  if (footing) {
    const tail = plus(footing, DOWN, WEIGHT * (1 - lift));
    easel.arrow(tail, UP, footing.y - tail.y, COLORS.floor);
    easel.label('Floor', footing, [32, 14], COLORS.floor);
  }
  if (buoyancy) {
    if (metacenter) easel.line([buoyancy, metacenter], COLORS.metacenter, 1.5, [4, 5]);
    easel.arrow(buoyancy, up, WEIGHT * Math.min(lift, 2.5), COLORS.buoyancy);
    const foot = plus(gravity, { x: up.y, y: -up.x }, arm);
    if (Math.abs(arm) > 0.015) {
      easel.line([buoyancy, foot], COLORS.buoyancy, 1, [2, 4]);
      easel.line([gravity, foot], '#ffffff', 7);
      easel.line([gravity, foot], COLORS.arm, 4);
      const clearOfB = Math.abs(foot.y - buoyancy.y) < 0.3 ? (foot.y > buoyancy.y ? -13 : 13) : -2;
      if (Math.abs(arm) > 0.06) easel.label('Z', foot, [13 * side, clearOfB], COLORS.arm);
    }
    if (metacenter && metacenter.y > easel.ceiling) {
      const edge = plus(buoyancy, up, (easel.ceiling - buoyancy.y) / up.y);
      easel.label(`↑ M is ${fixed(gm, 1)} m above G`, edge, [0, 14], COLORS.metacenter);
    } else if (metacenter)
      point('M', metacenter, -side, COLORS.metacenter, Math.abs(gm) < 0.25 ? -13 * Math.sign(gm) : 0);
    point('B', buoyancy, side, COLORS.buoyancy);
  }
  point('G', gravity, -side, COLORS.weight);
}
