import type { Shape } from 'metacenter';
import { readMesh } from 'metacenter/files';
import { OUTLINE_FILE } from '../playback';
import type { Settings } from '../settings';

const MESH_FILE = /\.(stl|obj|gltf|glb|ply|3mf|dae|gdf|mar|dat)(\.gz)?$/i;

export interface Loaded {
  name: string;
  shape: Shape;
  /** About the other files that came with it. */
  notes: string[];
}

/** The first mesh among these files. The others may be its buffers. */
export async function readFirst(files: File[], { units, up, mirror }: Settings): Promise<Loaded> {
  const file = files.find(({ name }) => MESH_FILE.test(name)) ?? files[0];
  const others = files.filter((other) => other !== file);
  const shape = await readMesh(file.name, file, {
    units: units === 'auto' ? undefined : units,
    up: up === 'auto' ? undefined : up,
    mirror,
    siblings: Object.fromEntries(others.map((other) => [other.name, other])),
  }).catch((error: Error) => {
    throw new Error(error.message.replace('give it in siblings', 'drop or choose both files together'));
  });
  const notes = others
    .filter(({ name }) => MESH_FILE.test(name) || OUTLINE_FILE.test(name))
    .map(({ name }) => `${name} was left out: one file floats at a time`);
  return { name: file.name, shape, notes };
}
