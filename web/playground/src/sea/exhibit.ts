import type { WaterOptions } from 'metacenter';
import type { Tank } from 'metacenter/tank';
import type * as THREE from 'three';

/** One thing to do in the sea. Its panel is made once, and it is set up afresh in a new tank each time. */
export interface Exhibit {
  readonly panel: HTMLElement;
  /** A few lines that do the same. */
  readonly code: string;
  /** What lies over the picture, and what lies under it. */
  readonly overlay?: HTMLElement;
  readonly charts?: HTMLElement;
  /** Where the camera starts. */
  readonly eye: THREE.Vector3;
  /** How many times larger than usual the whole scene is. */
  readonly scale?: number;
  readonly wind?: WaterOptions['wind'];
  /** The seconds in which the waves grow from a calm. */
  readonly ramp?: number;
  /** Whatever it adds to `props` is its own to dispose of. */
  setUp(tank: Tank, props: THREE.Group): void;
  /** What the camera keeps in view. */
  subject(): THREE.Sphere;
  /** Called before each picture, with the milliseconds that a step takes. Returns a line to show over it. */
  describe(stepTime?: number): string;
}

/** How an exhibit asks the page for things. */
export interface Host {
  redraw(): void;
  restart(): void;
  /** Forgets how long a step takes. */
  retime(): void;
}
