import type { Tank } from 'metacenter/tank';
import type * as THREE from 'three';

/** One thing to do in the sea. Its panel is made once, and it is set up afresh in a new tank each time. */
export interface Exhibit {
  readonly panel: HTMLElement;
  /** What lies over the picture. */
  readonly overlay?: HTMLElement;
  /** Where the camera starts. */
  readonly eye: THREE.Vector3;
  /** How many times larger than usual the whole scene is. */
  readonly scale?: number;
  /** What the camera follows. */
  readonly subject?: THREE.Object3D;
  /** Whatever it adds to `props` is its own to dispose of. */
  setUp(tank: Tank, props: THREE.Group): void;
  beforeStep?(): void;
  /** Called before each picture. Returns a line to show over it. */
  describe(): string;
}

/** How an exhibit asks the page for things. */
export interface Host {
  redraw(): void;
  restart(): void;
}
