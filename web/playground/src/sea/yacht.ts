import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import yacht from '../../../../examples/shapes/yacht.obj?raw';
import { hint } from '../controls';
import { clamped, DEGREE, degrees } from '../figures';
import code from '../samples/yacht?raw';
import type { Exhibit } from './exhibit';
import { Helm } from './helm';
import { box } from './props';
import { around, attitude, hullFrom, inOwnAxes, knots } from './vessel';

const WIND = new THREE.Vector3(-8, 0, 0);
const MOST_HELM = 20 * DEGREE;
/** How far out the mainsail can be let, and how fast, in each second. The jib is kept a little further in. */
const SHEET = { least: 12 * DEGREE, most: 85 * DEGREE, rate: 20 * DEGREE, jib: -8 * DEGREE };
/** The jib, the mainsail, the keel and the rudder. */
const FOILS = [
  [1.2, 4, 6.5, 1.5],
  [-1.3, 4.6, 7.5, 1.9],
  [0.6, -0.95, 1.2, 0.9],
  [-2.9, -0.5, 1, 0.35],
].map(([x, y, span, chord]) => ({
  at: { x, y, z: 0 },
  span: { x: 0, y: span, z: 0 },
  chord: { x: chord, y: 0, z: 0 },
  rooted: y < 0,
}));

/** Hinged at its leading edge. A sail is a triangle of the same area. */
function drawnFoil({ at, span, chord, rooted }: (typeof FOILS)[number]): THREE.Object3D {
  const [foot, head] = rooted ? [chord.x, chord.x] : [1.7 * chord.x, 0.3 * chord.x];
  const corners = [
    [0, -0.5],
    [0, 0.5],
    [-head, 0.5],
    [-foot, -0.5],
  ].map(([x, y]) => new THREE.Vector2(x, y * span.y));
  const look = {
    color: rooted ? 0x27323c : 0xffd9a0,
    emissive: rooted ? 0 : 0x664422,
    side: THREE.DoubleSide,
  };
  const foil = new THREE.Mesh(
    new THREE.ShapeGeometry(new THREE.Shape(corners)),
    new THREE.MeshStandardMaterial(look),
  );
  if (!rooted) foil.add(box([0.08, span.y + 0.5, 0.08], 0x27323c).translateY(-0.25));
  return foil.translateX(at.x + 0.6 * foot).translateY(at.y);
}

export class Yacht implements Exhibit {
  readonly panel = hint(
    'Steer with ← and →. Pull the sails in with ↑, and let them out with ↓. The wind is 8 m/s. Sails, keel and rudder are all the same thing to the engine: a foil, in air or in water. No boat sails straight into the wind.',
    'The arrow keys and W A S D work too.',
  );
  readonly code = code;
  readonly eye = new THREE.Vector3(13, 4, 13);
  readonly wind = { velocity: WIND };
  readonly #helm = new Helm({ ahead: 'sails in', astern: 'sails out' });
  readonly overlay = this.#helm.pad;
  #yacht!: TankBody;

  setUp(tank: Tank, props: THREE.Group): void {
    const [hull, drawn] = [hullFrom(yacht, 0x1d4f91).rotateY(50 * DEGREE), FOILS.map(drawnFoil)];
    props.add(hull);
    this.#yacht = tank.add(hull, {
      floatsAt: 0,
      centerOfGravity: { x: -0.3, y: -0.3, z: 0 },
      velocity: { x: 1, y: 0, z: -1.2 },
      fittings: { foils: FOILS },
    });
    hull.add(...drawn);
    let sheet = 18 * DEGREE;
    tank.onStep = (dt) => {
      sheet = clamped(sheet - this.#helm.forward * SHEET.rate * dt, SHEET.least, SHEET.most);
      // A sail swings with the wind until its sheet stops it.
      const wind = this.#windAngle(this.#yacht.state().velocity);
      const [jib, main] = [sheet + SHEET.jib, sheet].map((most) => clamped(wind, -most, most));
      [jib, main, 0, MOST_HELM * this.#helm.turn].forEach((angle, foil) => {
        this.#yacht.setFitting('foils', foil, { angle });
        drawn[foil].rotation.y = angle;
      });
    };
  }

  subject(): THREE.Sphere {
    return around(this.#yacht).translate(new THREE.Vector3(0, 3, 0));
  }

  describe(): string {
    const [wind, heel] = [this.#windAngle(new THREE.Vector3()), attitude(this.#yacht).heel];
    return `${knots(this.#yacht)}, heeled ${degrees(Math.abs(heel), 0)}, with the wind ${degrees(Math.abs(wind), 0)} off the ${wind > 0 ? 'port' : 'starboard'} bow`;
  }

  /** Where the wind comes from, for someone with this velocity: from the bow toward port. */
  #windAngle(velocity: THREE.Vector3Like): number {
    const { x, z } = inOwnAxes(this.#yacht, WIND.clone().sub(velocity));
    return Math.atan2(z, -x);
  }
}
