// Each WebAssembly module has its own memory, so a shape keeps the steps that make it, and takes them again in
// each module that needs it.

export interface Raw<R> {
  free(): void;
  share(): R;
  scaled(factors: unknown): R;
  rotated(rotation: unknown): R;
  translated(offset: unknown): R;
  flooded(): R;
  with_axes(up: unknown, forward?: string): R;
  with_rim(points: unknown): R;
  with_thickness(thickness: number): R;
}

export interface Kit<R> {
  cuboid(x: number, y: number, z: number): R;
  capsule(radius: number, height: number): R;
  cylinder(radius: number, height: number): R;
  cone(radius: number, height: number): R;
  mesh(vertices: Float64Array, triangles: Uint32Array): R;
  rectangle(width: number, height: number): R;
  stadium(radius: number, height: number): R;
  polygon(outline: unknown, holes: unknown): R;
  compound(parts: R[]): R;
}

/** The result is the caller's to free. */
export type Recipe = <R extends Raw<R>>(kit: Kit<R>) => R;

/** Triangles as flat lists: x, y and z for each vertex, and three indices for each triangle. */
export interface TriangleMesh {
  vertices: Float64Array;
  triangles: Uint32Array;
}

/** With no `triangles`, every three vertices are one. */
export function copyOfMesh(vertices: ArrayLike<number>, triangles?: ArrayLike<number>): TriangleMesh {
  if (typeof vertices?.length !== 'number' || typeof (vertices[0] ?? 0) !== 'number') {
    throw new Error('vertices must be a flat list of numbers: x, y and z for each');
  }
  const indices = triangles
    ? Uint32Array.from(triangles)
    : Uint32Array.from({ length: Math.floor(vertices.length / 3) }, (_, index) => index);
  if (triangles && indices.some((index, place) => index !== triangles[place])) {
    throw new Error('triangles must be a flat list of whole numbers: three indices for each');
  }
  return { vertices: Float64Array.from(vertices), triangles: indices };
}

/** Frees `raw` once `next` has been made from it. */
export function then<R extends Raw<R>>(raw: R, next: (raw: R) => R): R {
  try {
    return next(raw);
  } finally {
    raw.free();
  }
}
