// The triangles of Three.js's objects.

import type { BufferGeometry, LOD, Matrix4, Mesh, Object3D } from 'three';
import type { TriangleMesh } from '../mesh.js';
import { Shape } from '../shape.js';
import type { Axis } from '../space.js';
import { matrixOf } from './frame.js';
import { type Instance, type Instanced, instancesOf, isInstanced } from './instances.js';

const UNMOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

class Collector {
  readonly #vertices: number[] = [];
  readonly #triangles: number[] = [];

  add(geometry: BufferGeometry, matrix?: Matrix4, { start, count } = geometry.drawRange): this {
    const positions = geometry.attributes.position as BufferGeometry['attributes'][string] | undefined;
    if (!positions) return this;
    const [m, numbers] = [matrix?.elements ?? UNMOVED, new Map<number, number>()];
    const corners = matrix && matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = start; at + 3 <= Math.min(start + count, (geometry.index ?? positions).count); at += 3) {
      for (const corner of corners) {
        const index = geometry.index?.getX(at + corner) ?? at + corner;
        if (!numbers.has(index)) {
          numbers.set(index, this.#vertices.length / 3);
          const [x, y, z] = [positions.getX(index), positions.getY(index), positions.getZ(index)];
          for (let row = 0; row < 3; row++)
            this.#vertices.push(m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
        }
        this.#triangles.push(numbers.get(index)!);
      }
    }
    return this;
  }

  mesh(): TriangleMesh {
    if (this.#triangles.length === 0)
      throw new Error('the object has no triangles: it needs a mesh, itself or below it');
    return { vertices: Float64Array.from(this.#vertices), triangles: Uint32Array.from(this.#triangles) };
  }
}

/** The meshes of an object and its descendants: those that show, and those that are hidden below it. */
function meshesOf(root: Object3D): [shown: Mesh[], hidden: Mesh[]] {
  const found: [Mesh[], Mesh[]] = [[], []];
  const visit = (part: Object3D, isHidden: boolean): void => {
    if ('isMesh' in part) found[Number(isHidden)].push(part as Mesh);
    // An LOD shows and hides its own levels, so that says nothing of the finest.
    const levels = 'isLOD' in part ? (part as LOD).levels.map(({ object }) => object) : [];
    for (const child of part.children) {
      if (child === levels[0]) visit(child, isHidden);
      else if (!levels.includes(child)) visit(child, isHidden || !child.visible);
    }
  };
  visit(root, false);
  return found;
}

/** Every triangle of a geometry, or of an object and its descendants in the object's frame. */
export function meshOf(
  source: Object3D | BufferGeometry,
  withHidden = false,
): TriangleMesh & { warnings: string[] } {
  const collector = new Collector();
  if ('isBufferGeometry' in source) return { ...collector.add(source).mesh(), warnings: [] };
  source.updateWorldMatrix(true, true);
  const [toFrame, [shown, hidden]] = [
    matrixOf(source, source.matrixWorld.clone()).invert(),
    meshesOf(source),
  ];
  const leftOut = withHidden || shown.length === 0 ? [] : hidden.splice(0);
  for (const part of [...shown, ...hidden]) {
    if ('isBatchedMesh' in part)
      throw new Error('a BatchedMesh is not one body: addInstances makes one of each instance');
    if (!isInstanced(part)) collector.add(part.geometry, toFrame.clone().multiply(part.matrixWorld));
    else {
      const placed = (own: Matrix4): Matrix4 => own.premultiply(part.matrixWorld).premultiply(toFrame);
      for (const { index } of instancesOf(part))
        collector.add(part.geometry, placed(part.getMatrixAt(index, toFrame.clone())));
    }
  }
  const names = leftOut.slice(0, 3).map(({ name }) => (name ? `'${name}'` : 'one with no name'));
  const warning = `${leftOut.length} hidden ${leftOut.length > 1 ? 'meshes are' : 'mesh is'} left out (${names.join(', ')}); the option hidden: true floats them too`;
  return { ...collector.mesh(), warnings: leftOut.length > 0 ? [warning] : [] };
}

/** In the instance's own axes, at the size that it has in the world. */
export function meshOfInstance(mesh: Instanced, { range, scale }: Instance): TriangleMesh {
  return new Collector()
    .add(mesh.geometry, mesh.matrixWorld.clone().makeScale(scale.x, scale.y, scale.z), range)
    .mesh();
}

/** The same solid as a box, which is much quicker, if the mesh is closed and fills its bounds. */
export function asBox(mesh: TriangleMesh, up: Axis): Shape | undefined {
  if (mesh.triangles.length !== 36) return undefined;
  let solid: Shape;
  try {
    solid = Shape.mesh(mesh.vertices, mesh.triangles);
  } catch {
    return undefined;
  }
  solid.free();
  const { min, max } = solid.bounds;
  const [x, y, z] = [max.x - min.x, max.y - min.y, max.z - min.z];
  if (solid.volume < x * y * z * (1 - 1e-9)) return undefined;
  const centered = Shape.cuboid(x, y, z);
  const moved = centered.translated(solid.centroid);
  const box = moved.withAxes(up);
  centered.free();
  moved.free();
  return box;
}
