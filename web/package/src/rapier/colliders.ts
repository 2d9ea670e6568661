// Takes a body's shape from its colliders.

import type * as Rapier from '@dimforge/rapier3d-compat';
import { nearestAxis } from '../axes.js';
import { files } from '../files/module.js';
import { copyOfMesh } from '../mesh.js';
import { type Repaired, Shape } from '../shape.js';
import type { Dimension, Quaternion, Vector3 } from '../space.js';
import { collidersOf, type RigidBody } from './engine.js';
import { Hash, inverse, lifted, quaternionOf, turned, UNTURNED, ZERO } from './math.js';

/** In the order of Rapier's `ShapeType`, which is not imported so that Rapier is never loaded twice. */
const FIRST_KINDS = 'Ball Cuboid Capsule Segment Polyline Triangle TriMesh HeightField Compound';
const KINDS = {
  2: `${FIRST_KINDS} ConvexPolygon RoundCuboid RoundTriangle RoundConvexPolygon HalfSpace Voxels`.split(' '),
  3: `${FIRST_KINDS} ConvexPolyhedron Cylinder Cone RoundCuboid RoundTriangle RoundCylinder RoundCone RoundConvexPolyhedron HalfSpace Voxels`.split(
    ' ',
  ),
};
const PRIMITIVES = ['Ball', 'Cuboid', 'Capsule', 'Cylinder', 'Cone'];

/** Whether Rapier can measure a shape of this type at once. It goes through every triangle of a mesh. */
export function isPrimitive(type: number, dimension: Dimension): boolean {
  return PRIMITIVES.includes(KINDS[dimension][type].replace('Round', ''));
}

type Own<T> = Omit<T, keyof Rapier.Shape | 'flags'>;
/** Those of every kind of shape. */
type Fields = Own<Rapier.RoundCylinder> &
  Own<Rapier.RoundCuboid> &
  Own<Rapier.RoundTriangle> &
  Own<Rapier.TriMesh> &
  Own<Rapier.Voxels> &
  Own<Rapier.Compound>;
type AnyShape = Shape<Dimension>;

interface Part {
  /** Its place among the body's colliders. */
  index: number;
  shape: Rapier.Shape;
  position: Vector3;
  rotation: Quaternion | number;
}

/** A body's colliders at one moment. Sensors and disabled ones displace no water. */
export class Colliders {
  /** Equal for bodies that can share one shape, and empty if there is none. */
  readonly key: string;
  readonly #parts: Part[] = [];
  readonly #dimension: Dimension;
  /** The shapes that are made on the way, so that all but the last can be freed. */
  #made: AnyShape[] = [];

  constructor(body: RigidBody, dimension: Dimension) {
    this.#dimension = dimension;
    for (const [index, collider] of collidersOf(body).entries()) {
      if (collider.isSensor() || !collider.isEnabled()) continue;
      // Otherwise a new size would not show, and a convex hull would be the bare points that it was made from.
      collider.clearShapeCache();
      const rotation = collider.rotationWrtParent() ?? (dimension === 2 ? 0 : UNTURNED);
      this.#parts.push({
        index,
        shape: collider.shape,
        position: collider.translationWrtParent() ?? ZERO,
        rotation,
      });
    }
    const short = (_: string, value: unknown): unknown =>
      ArrayBuffer.isView(value)
        ? (value as Float32Array).reduce((hash, number) => hash.add(number), new Hash()).value
        : value;
    this.key = this.#parts
      .map(({ shape, position, rotation }) => JSON.stringify([shape, position, rotation], short))
      .join();
  }

  /** Whether `shape` needs the module that repairs and unites, and that has not been loaded. */
  get lacksFiles(): boolean {
    const isPlain =
      this.#parts.length === 1 && PRIMITIVES.includes(KINDS[this.#dimension][this.#parts[0].shape.type]);
    return !isPlain && !files.isLoaded;
  }

  /** Colliders that touch or overlap are united. */
  shape(zUp = false): AnyShape {
    try {
      const parts = this.#parts.flatMap(({ index, shape, position, rotation }) => {
        try {
          return this.#placed(shape, position, rotation, { ...ZERO, [zUp ? 'z' : 'y']: 1 });
        } catch (cause) {
          throw new Error(`the body's collider ${index}: ${(cause as Error).message}`, { cause });
        }
      });
      const whole = this.#united(parts);
      return this.#dimension === 2 ? whole.scaled(1) : (whole as Shape).withAxes(zUp ? 'z' : 'y');
    } finally {
      this.#made.splice(0).forEach((shape) => shape.free());
    }
  }

  #keep(shape: AnyShape): AnyShape {
    this.#made.push(shape);
    return shape;
  }

  #united(parts: AnyShape[]): AnyShape {
    if (parts.length === 1) return parts[0];
    const copies = parts.map((part) => files.exports.RawShape.from_bytes(part.toBytes()));
    const { bytes, repairs } = files.exports.unite(copies, this.#dimension === 2) as Repaired;
    return this.#keep(
      Shape.ofRepaired({ bytes, repairs: [...parts.flatMap((part) => part.repairs), ...repairs] }),
    );
  }

  #placed(shape: Rapier.Shape, position: Vector3, rotation: Quaternion | number, sky: Vector3): AnyShape[] {
    const kind = KINDS[this.#dimension][shape.type];
    const fields = shape as unknown as Fields;
    const up = turned(sky, inverse(quaternionOf(rotation)));
    const parts =
      kind === 'Compound'
        ? fields.shapes.flatMap((part, at) =>
            this.#placed(part, fields.positions[at], fields.rotations[at], up),
          )
        : [this.#keep(this.#single(kind, fields, up))];
    return parts.map((part) => this.#keep(this.#keep(part.rotated(rotation)).translated(position)));
  }

  #single(kind: string, fields: Fields, up: Vector3): AnyShape {
    const { radius, halfHeight, halfExtents: half, vertices, indices } = fields;
    const isPlanar = this.#dimension === 2;
    switch (kind) {
      case 'Ball':
        return isPlanar ? Shape.circle(radius) : Shape.sphere(radius);
      case 'Capsule':
        return isPlanar ? Shape.stadium(radius, 2 * halfHeight) : Shape.capsule(radius, 2 * halfHeight);
      case 'Cylinder':
        return Shape.cylinder(radius, 2 * halfHeight);
      case 'Cone':
        return Shape.cone(radius, 2 * halfHeight);
      case 'Cuboid':
        return isPlanar
          ? Shape.rectangle(2 * half.x, 2 * half.y)
          : Shape.cuboid(2 * half.x, 2 * half.y, 2 * half.z);
      case 'Voxels': {
        const { x, y, z } = fields.voxelSize;
        return Shape.fromBytes(
          files.exports.voxels(fields.data as Int32Array, x, y, isPlanar ? undefined : z),
        );
      }
      case 'TriMesh': {
        if (isPlanar) return this.#united(this.#triangles(vertices, indices)).scaled(1);
        const mesh = copyOfMesh(vertices, indices);
        return Shape.ofRepaired(
          files.exports.repair_mesh(mesh.vertices, mesh.triangles, { up: nearestAxis(up) }) as Repaired,
        );
      }
    }
    if (!/^Round|^Convex/.test(kind) && !(isPlanar && kind === 'Triangle'))
      throw new Error(`a ${kind} has no volume to float: give the body a shape of its own`);
    const corners = Float64Array.from(this.#corners(kind.replace('Round', ''), fields, up));
    return Shape.fromBytes(files.exports.rounded(corners, fields.borderRadius ?? 0, isPlanar));
  }

  /** Of a convex shape, as a flat list. */
  #corners(kind: string, fields: Fields, up: Vector3): ArrayLike<number> {
    if (kind.startsWith('Convex')) return fields.vertices;
    const flat = (points: { x: number; y: number }[]): number[] =>
      points.map(lifted).flatMap(({ x, y, z }) => (this.#dimension === 2 ? [x, y] : [x, y, z]));
    if (kind === 'Triangle') return flat([fields.a, fields.b, fields.c]);
    const inner = this.#keep(this.#single(kind, fields, up));
    return this.#dimension === 2
      ? flat((inner as Shape<2>).toRings()[0])
      : (inner as Shape).toMesh().vertices;
  }

  #triangles(vertices: Float32Array, indices: Uint32Array): AnyShape[] {
    const shapes = [];
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = Array.from(indices.subarray(at, at + 3), (index) => ({
        x: vertices[2 * index],
        y: vertices[2 * index + 1],
      }));
      if ((b.x - a.x) * (c.y - a.y) !== (b.y - a.y) * (c.x - a.x))
        shapes.push(this.#keep(Shape.polygon([a, b, c])));
    }
    return shapes;
  }
}
