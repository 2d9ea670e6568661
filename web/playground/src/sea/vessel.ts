// What is shown of any body that has its bow toward +x and y up.

import type { TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { fixed } from '../figures';

const KNOT = 1852 / 3600;

export function hullFrom(obj: string, color: THREE.ColorRepresentation): THREE.Mesh<THREE.BufferGeometry> {
  const { geometry } = new OBJLoader().parse(obj).children[0] as THREE.Mesh<THREE.BufferGeometry>;
  return new THREE.Mesh(
    geometry,
    new THREE.MeshStandardMaterial({ color, roughness: 0.4, flatShading: true }),
  );
}

export function inWorld(body: TankBody, point: THREE.Vector3Like): THREE.Vector3 {
  const { position, rotation } = body.pose();
  return new THREE.Vector3().copy(point).applyQuaternion(rotation).add(position);
}

export function inOwnAxes(body: TankBody, vector: THREE.Vector3Like): THREE.Vector3 {
  return new THREE.Vector3()
    .copy(vector)
    .applyQuaternion(new THREE.Quaternion().copy(body.pose().rotation).invert());
}

export function around(body: TankBody, radius = 0): THREE.Sphere {
  return new THREE.Sphere(inWorld(body, body.shape.centroid), radius);
}

export function knots(body: TankBody): string {
  const { velocity } = body.state();
  const way = inOwnAxes(body, velocity).x < -0.5 * KNOT ? ' astern' : '';
  return `${fixed(Math.hypot(velocity.x, velocity.z) / KNOT, 1)} knots${way}`;
}

/** Heel is to starboard, and trim is bow up. */
export function attitude(body: TankBody): { heel: number; trim: number } {
  const up = inOwnAxes(body, THREE.Object3D.DEFAULT_UP);
  return { heel: Math.atan2(-up.z, up.y), trim: Math.asin(up.x) };
}

/** Whether it has taken water, and all of it is under. */
export function hasSunk(body: TankBody): boolean {
  const { min, max } = body.shape.bounds;
  const corners = [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => ({ x, y, z }))),
  );
  return body.waterAboard() > 0 && corners.every((corner) => body.waterAt(corner).depth > 0);
}
