// What is said of a dropped mesh in still water.

import type { Body, Rest, Shape } from 'metacenter';
import * as THREE from 'three';
import { DEGREE, degrees, length, mass } from '../figures';

export function axis(name: Shape['up']): THREE.Vector3 {
  return new THREE.Vector3().setComponent('xyz'.indexOf(name.at(-1)!), name.startsWith('-') ? -1 : 1);
}

/** Its length, beam and height. */
export function sizeOf({ bounds, forward, up }: Shape): number[] {
  const diagonal = new THREE.Vector3().subVectors(bounds.max, bounds.min);
  return [axis(forward), axis(forward).cross(axis(up)), axis(up)].map((way) => Math.abs(way.dot(diagonal)));
}

/** The height above its lowest point at which it would float level with about the same mass. */
export function levelDraft(shape: Shape, rest: Rest | undefined): number {
  const middle = rest?.surface && rest.tilt < 5 * DEGREE && shape.immerse(rest.surface).centerOfFlotation;
  return middle ? axis(shape.up).dot(middle) - bottomOf(shape) : sizeOf(shape)[2] / 2;
}

/** Along its up axis. */
export function bottomOf({ bounds, up }: Shape): number {
  return Math.min(axis(up).dot(bounds.min), axis(up).dot(bounds.max));
}

/** Its rest, unless it sinks. A single skin that is swamped has nothing to float on. */
export function restOf(body: Body): Rest | undefined {
  const rest = body.outcomeIn('sea') === 'sinks' ? undefined : body.restIn('sea');
  return rest?.swamped && body.shape.hollows().some(({ isInsideSkin }) => isInsideSkin) ? undefined : rest;
}

export function figuresOf(body: Body, rest: Rest | undefined): Record<string, string> {
  const [Length, Beam, Height] = sizeOf(body.shape).map(length);
  const rows = { Length, Beam, Height, Mass: mass(body.massProperties.mass) };
  if (!rest) {
    const isHeavy = body.outcomeIn('sea') === 'sinks';
    return {
      ...rows,
      'It sinks': isHeavy ? 'It outweighs what it can displace' : 'It takes water over its gunwale',
    };
  }
  const draft = rest.draft === null ? 'It hovers' : length(rest.draft);
  if (rest.tilt < 0.05 * DEGREE)
    return { ...rows, Rests: `Upright${rest.swamped ? ', swamped' : ''}`, Draft: draft, GM: length(rest.gm) };
  const upright = body.uprightGmIn('sea');
  return {
    ...rows,
    'GM upright': `${length(upright)}${upright < 0 ? ', so upright is unstable' : ''}`,
    Rests: `${degrees(rest.tilt)} from upright${rest.swamped ? ', swamped' : ''}`,
    'Draft at rest': draft,
    'GM at rest': length(rest.gm),
  };
}
