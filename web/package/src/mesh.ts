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
