// Mesh repair and the file readers. Their WebAssembly is fetched on first use.

import { Body } from '../body.js';
import { bytesOf } from '../bytes.js';
import type { Fluid, RepairOptions } from '../options.js';
import { copyOfMesh } from '../mesh.js';
import { type Repaired, Shape } from '../shape.js';
import { loadFiles } from './module.js';

/** A file's contents. A `File` from an input or a drop is a `Blob`. */
export type Bytes = Uint8Array | ArrayBuffer | Blob;

/** How to turn a file's numbers into metres. */
export interface UnitOptions {
  /** The file's own, or else metres, by default. */
  units?: 'm' | 'cm' | 'mm' | 'in' | 'ft';
  /** A further factor. */
  scale?: number;
}

/** How to read a mesh file. */
export interface ReadOptions extends UnitOptions, RepairOptions {
  /** The buffers that a .gltf file names, by path or by name. */
  siblings?: Record<string, Bytes>;
}

interface ReadMesh {
  repaired: Repaired;
  warnings: string[];
  hasUnit: boolean;
}

/** WebAssembly cannot hold more. */
const MOST_BYTES = 2e9;

async function contentsOf(bytes: Bytes): Promise<Uint8Array> {
  if (!(bytes instanceof Blob)) return bytesOf(bytes, "the file's contents, unless they are a Blob,");
  if (bytes.size > MOST_BYTES) throw new Error(`the file is past the limit of ${MOST_BYTES} bytes`);
  return new Uint8Array(await bytes.arrayBuffer());
}

async function about<T>(name: string, read: () => Promise<T>): Promise<T> {
  if (typeof name !== 'string') throw new Error("give the file's name first, and then its contents");
  try {
    return await read();
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
}

/**
 * The shape that a mesh was meant to be, with what was done in its `repairs`. The lists are as for `Shape.mesh`.
 */
export async function repairMesh(
  vertices: ArrayLike<number>,
  triangles?: ArrayLike<number>,
  options: RepairOptions = {},
): Promise<Shape> {
  const mesh = copyOfMesh(vertices, triangles);
  return Shape.ofRepaired<3>(
    (await loadFiles()).repair_mesh(mesh.vertices, mesh.triangles, options) as Repaired,
  );
}

/**
 * Reads and repairs an STL, OBJ, glTF, GLB, PLY, 3MF, COLLADA, WAMIT or Nemoh file, gzipped or not. The extension of
 * `name` decides the format. The shape keeps the file's axes, and its `up` says which of them is up. Its `repairs`
 * start with anything that the file left in doubt.
 *
 * ```ts
 * const hull = await readMesh(file.name, file, { units: 'mm' });
 * ```
 */
export async function readMesh(name: string, bytes: Bytes, options: ReadOptions = {}): Promise<Shape> {
  const [files, { siblings = {}, ...others }] = [await loadFiles(), options];
  return about(name, async () => {
    const beside = new Map<string, Uint8Array>();
    for (const [path, sibling] of Object.entries(siblings)) beside.set(path, await contentsOf(sibling));
    const find = (path: string): Uint8Array | undefined =>
      beside.get(path) ?? beside.get(path.slice(path.lastIndexOf('/') + 1));
    const { repaired, warnings, hasUnit } = files.read_mesh(
      name,
      await contentsOf(bytes),
      find,
      others,
    ) as ReadMesh;
    const [repairs, doubts] = [repaired.repairs, repaired.doubts!].map((found) => [...warnings, ...found]);
    return Shape.ofRepaired<3>(
      { ...repaired, repairs, doubts },
      !hasUnit && (others.units ?? others.scale) === undefined,
    );
  });
}

/**
 * What a body's rests and righting curves take for granted, a sentence each: a unit that looks wrong, a hole that was
 * patched and goes under, and so on. These are the command's warnings.
 */
export async function warningsAbout(body: Body, fluid: Fluid): Promise<string[]> {
  if (!(body instanceof Body) || body.shape.dimension !== 3)
    throw new Error('expected a 3D Body, such as new Body(shape, { mass: 4000 })');
  const [{ shape, load }, bytes] = [body, body.shape.toBytes()];
  const { doubts = [], patched = [], unitIsAssumed = false } = shape.source ?? {};
  const isSolid = load.density !== undefined && !load.print;
  return [
    ...doubts,
    ...(await loadFiles()).warnings_about(bytes, load, fluid, { patched, unitIsAssumed, isSolid }),
  ];
}

/** Reads a 2D outline from an SVG drawing or a CSV list of points. Its `repairs` say what was in doubt. */
export async function readOutline(name: string, bytes: Bytes, options: UnitOptions = {}): Promise<Shape<2>> {
  const files = await loadFiles();
  return about(name, async () =>
    Shape.ofRepaired<2>(files.read_outline(name, await contentsOf(bytes), options) as Repaired),
  );
}
