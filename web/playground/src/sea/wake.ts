import type { Tank } from 'metacenter/tank';
import * as THREE from 'three';
import { GOLDEN_ANGLE } from '../figures';
import { FOAM } from './props';

const FLECKS = 900;
/** The seconds for which a fleck lasts. */
const LIFE = 4;

interface Fleck {
  at: THREE.Vector3;
  drift: THREE.Vector3;
  time: number;
}

/** Foam behind a boat, to show its speed and its track. It is only drawn, and has no part in the physics. */
export class Wake extends THREE.Points<THREE.BufferGeometry, THREE.PointsMaterial> {
  readonly #tank: Tank;
  readonly #flecks: Fleck[] = [];
  #count = 0;

  constructor(tank: Tank) {
    const look = { map: FOAM, size: 0.9, transparent: true, opacity: 0.7, depthWrite: false };
    super(new THREE.BufferGeometry(), new THREE.PointsMaterial(look));
    this.geometry.setAttribute('position', new THREE.BufferAttribute(new Float32Array(3 * FLECKS), 3));
    [this.#tank, this.frustumCulled] = [tank, false];
  }

  /** Leaves a fleck at a point of a boat that has this velocity. They go to each side by turns. */
  shed(at: THREE.Vector3, { x, z }: THREE.Vector3Like): void {
    const aside = 0.12 * Math.sin(GOLDEN_ANGLE * this.#count);
    const drift = new THREE.Vector3(-z, 0, x).multiplyScalar(aside);
    this.#flecks[this.#count++ % FLECKS] = {
      at: at.clone().addScaledVector(drift, 0.5),
      drift,
      time: this.#tank.time,
    };
  }

  /** Lays the flecks on the waves. */
  update(): void {
    const { water, drawingTime: now } = this.#tank;
    const places = this.#flecks
      .filter(({ time }) => now - time < LIFE)
      .map(({ at, drift, time }) => at.clone().addScaledVector(drift, now - time));
    const heights = water.heights(
      places.flatMap((place) => place.toArray()),
      now,
    );
    this.geometry.setFromPoints(places.map((place, index) => place.setY(heights[index] + 0.12)));
    this.geometry.setDrawRange(0, places.length);
  }
}
