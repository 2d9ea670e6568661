// What is said of a dropped mesh in still water.

import type { Body, Rest } from 'metacenter';
import * as THREE from 'three';
import { DEGREE, degrees, length, mass } from '../figures';

/** Its rest, unless it sinks. A single skin that is swamped has nothing to float on. */
export function restOf(body: Body): Rest | undefined {
  const rest = body.outcomeIn('sea') === 'sinks' ? undefined : body.restIn('sea');
  return rest?.swamped && body.shape.hollows().some(({ isInsideSkin }) => isInsideSkin) ? undefined : rest;
}

export function figuresOf(body: Body, rest: Rest | undefined): Record<string, string> {
  const { min, max } = body.shape.bounds;
  const size = new THREE.Vector3().subVectors(max, min).toArray().map(length).join(' × ');
  const rows = { Size: size, Mass: mass(body.massProperties.mass) };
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
