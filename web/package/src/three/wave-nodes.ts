// The waves of `wave-shader.ts`, as nodes for `WebGPURenderer`. The normal is found at each vertex.

import type { Material, Texture } from 'three';
import {
  cos,
  cross,
  dot,
  Fn,
  fract,
  ivec2,
  Loop,
  normalLocal,
  positionLocal,
  sin,
  textureLoad,
  uniform,
  vec3,
} from 'three/tsl';
import type { Node } from 'three/webgpu';

const TAU = 2 * Math.PI;

export function attachNodes(material: Material, waves: Texture): { setCount(count: number): void } {
  const count = uniform(0, 'int');
  const own = (material as { positionNode?: Node<'vec3'> | null }).positionNode ?? positionLocal;
  const positionNode = Fn(() => {
    const [place, offset] = [positionLocal.xz.toVar(), vec3(0).toVar()];
    const [alongX, alongZ] = [vec3(1, 0, 0).toVar(), vec3(0, 0, 1).toVar()];
    Loop({ start: 0, end: count, type: 'int' }, ({ i }) => {
      const [wave, swing] = [0, 1].map((row) => textureLoad(waves, ivec2(i, row)).toVar());
      const phase = fract(dot(wave.xy, place).add(wave.z).add(0.5)).sub(0.5).mul(TAU);
      const [sine, cosine] = [sin(phase).toVar(), cos(phase).toVar()];
      const change = vec3(swing.x.mul(cosine), wave.w.mul(sine), swing.y.mul(cosine)).mul(-TAU).toVar();
      offset.addAssign(vec3(swing.x.mul(sine).negate(), wave.w.mul(cosine), swing.y.mul(sine).negate()));
      alongX.addAssign(change.mul(wave.x));
      alongZ.addAssign(change.mul(wave.y));
    });
    // With no waves, the mesh's own normals are those of a height field.
    const normal = count.greaterThan(0).select(cross(alongZ, alongX).normalize(), normalLocal).toVar();
    normalLocal.assign(normal);
    // Three.js drops as dead code whatever the position does not depend on, so it is made to depend on the normal.
    return offset.add(own).add(normal.mul(uniform(0)));
  })();
  Object.assign(material, { positionNode, needsUpdate: true });
  return { setCount: (value) => (count.value = value) };
}
