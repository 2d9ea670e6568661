import type * as Rapier from '@dimforge/rapier3d-compat';
import type { RawShape } from '../../generated/files.js';
import { nearestAxis } from '../axes.js';
import { repairMesh } from '../files/index.js';
import { loadFiles } from '../files/module.js';
import { type Repaired, shapeOfRepaired } from '../repaired.js';
import { Shape } from '../shape.js';
import type { Quaternion, Vector3 } from '../space.js';
import { inverse, turned, UNTURNED, ZERO } from './math.js';

/** In the order of Rapier's `ShapeType`, which is not imported so that Rapier is never loaded twice. */
const KINDS = (
  'Ball Cuboid Capsule Segment Polyline Triangle TriMesh HeightField Compound ConvexPolyhedron Cylinder Cone ' +
  'RoundCuboid RoundTriangle RoundCylinder RoundCone RoundConvexPolyhedron HalfSpace Voxels'
).split(' ');

export function collidersOf(body: Rapier.RigidBody): Rapier.Collider[] {
  return Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
}

/** Gathers the shapes that are made on the way, so that all but the last can be freed. */
class Workshop {
  readonly made: Shape[] = [];

  keep(shape: Shape): Shape {
    this.made.push(shape);
    return shape;
  }

  async placed(shape: Rapier.Shape, position: Vector3, rotation: Quaternion, up: Vector3): Promise<Shape[]> {
    const parts = await this.#parts(shape, turned(up, inverse(rotation)));
    return parts.map((part) => this.keep(this.keep(part.rotated(rotation)).translated(position)));
  }

  async #parts(shape: Rapier.Shape, up: Vector3): Promise<Shape[]> {
    const { radius, halfHeight } = shape as Rapier.Capsule;
    switch (KINDS[shape.type]) {
      case 'Ball':
        return [this.keep(Shape.sphere(radius))];
      case 'Capsule':
        return [this.keep(Shape.capsule(radius, 2 * halfHeight))];
      case 'Cylinder':
        return [this.keep(Shape.cylinder(radius, 2 * halfHeight))];
      case 'Cone':
        return [this.keep(Shape.cone(radius, 2 * halfHeight))];
      case 'Cuboid': {
        const { x, y, z } = (shape as Rapier.Cuboid).halfExtents;
        return [this.keep(Shape.cuboid(2 * x, 2 * y, 2 * z))];
      }
      case 'ConvexPolyhedron':
      case 'TriMesh': {
        const { vertices, indices } = shape as Rapier.TriMesh;
        return [this.keep(await repairMesh(vertices, indices, { up: nearestAxis(up) }))];
      }
      case 'Compound': {
        const { shapes, positions, rotations } = shape as Rapier.Compound;
        const parts = shapes.map((part, index) => this.placed(part, positions[index], rotations[index], up));
        return (await Promise.all(parts)).flat();
      }
      default:
        throw new Error(`a ${KINDS[shape.type]} cannot be floated: give the body a shape of its own`);
    }
  }

  async united(parts: Shape[]): Promise<Shape> {
    if (parts.length === 1) return parts[0];
    const files = await loadFiles();
    const united = files.unite(parts.map((part) => part.copyIn<RawShape>(files.RawShape))) as Repaired | null;
    const repairs = parts.flatMap((part) => part.repairs);
    return this.keep(
      united
        ? shapeOfRepaired({ ...united, repairs: [...repairs, ...united.repairs] })
        : Shape.compound(parts),
    );
  }
}

/** Sensors and disabled colliders displace no water. Colliders that touch or overlap are united. */
export async function shapeOf(body: Rapier.RigidBody, zUp: boolean): Promise<Shape> {
  const [workshop, parts] = [new Workshop(), [] as Shape[]];
  try {
    for (const [index, collider] of collidersOf(body).entries()) {
      if (collider.isSensor() || !collider.isEnabled()) continue;
      // Otherwise a convex hull would come back as the bare points that it was made from.
      collider.clearShapeCache();
      const [position, rotation] = [
        collider.translationWrtParent() ?? ZERO,
        collider.rotationWrtParent() ?? UNTURNED,
      ];
      const placed = workshop.placed(collider.shape, position, rotation, { ...ZERO, [zUp ? 'z' : 'y']: 1 });
      parts.push(
        ...(await placed.catch((cause: Error) => {
          throw new Error(`the body's collider ${index}: ${cause.message}`, { cause });
        })),
      );
    }
    if (parts.length === 0) {
      throw new Error('the body has no solid collider to take a shape from: attach one, or give it a shape');
    }
    return (await workshop.united(parts)).withAxes(zUp ? 'z' : 'y');
  } finally {
    workshop.made.forEach((shape) => shape.free());
  }
}
