import { DataTexture, FloatType, type Material, RGBAFormat, type Vector3 } from 'three';
import type { Wave } from '../options.js';

const MOST_WAVES = 256;

// A particle whose mean place is a lies at a − Σ q·A·d·sin φ, at the height Σ A·cos φ, as it does in the physics.
// The first row of the texture has each wave's vector, phase and amplitude; the second has q·A·d.
const WAVES = /* glsl */ `
uniform highp sampler2D metacenterWaves;
uniform int metacenterCount;
varying vec2 metacenterPlace;

vec3 metacenterOffset(vec2 place) {
  vec3 offset = vec3(0.0);
  for (int index = 0; index < metacenterCount; index++) {
    vec4 wave = texelFetch(metacenterWaves, ivec2(index, 0), 0);
    vec2 swing = texelFetch(metacenterWaves, ivec2(index, 1), 0).xy;
    float phase = 6.28318531 * (fract(dot(wave.xy, place) + wave.z + 0.5) - 0.5);
    offset += vec3(-swing.x * sin(phase), wave.w * cos(phase), -swing.y * sin(phase));
  }
  return offset;
}

// A wave shorter than a few times the blur would only sparkle, so it is left out of the shading.
vec3 metacenterNormal(vec2 place, float blur) {
  vec3 alongX = vec3(1.0, 0.0, 0.0), alongZ = vec3(0.0, 0.0, 1.0);
  for (int index = 0; index < metacenterCount; index++) {
    vec4 wave = texelFetch(metacenterWaves, ivec2(index, 0), 0);
    vec2 swing = texelFetch(metacenterWaves, ivec2(index, 1), 0).xy;
    float phase = 6.28318531 * (fract(dot(wave.xy, place) + wave.z + 0.5) - 0.5);
    vec3 change = -6.28318531 * vec3(swing.x * cos(phase), wave.w * sin(phase), swing.y * cos(phase));
    change *= 1.0 - smoothstep(0.05, 0.4, blur * length(wave.xy));
    alongX += change * wave.x;
    alongZ += change * wave.y;
  }
  return normalize(cross(alongZ, alongX));
}
`;

let made = 0;

/** The physics' own list of waves, as a shader reads it. */
export class WaveShader {
  readonly #numbers = new Float32Array(8 * MOST_WAVES);
  readonly #uniforms = {
    metacenterWaves: { value: new DataTexture(this.#numbers, MOST_WAVES, 2, RGBAFormat, FloatType) },
    metacenterCount: { value: 0 },
  };

  #material?: Material;
  #ownNode: unknown = null;
  #nodes?: { setCount(count: number): void };
  #loading?: Promise<void>;

  /** Phases are found here, in double precision and about `origin`, so distance costs no digits. */
  update(waves: readonly Required<Wave>[], origin: Vector3): void {
    waves.forEach(({ amplitude, wavelength, direction, steepness, phase }, index) => {
      const [x, z] = [Math.cos(direction), Math.sin(direction)];
      const turns = (x * origin.x + z * origin.z) / wavelength + phase / (2 * Math.PI);
      this.#numbers.set([x / wavelength, z / wavelength, turns % 1, amplitude], 4 * index);
      this.#numbers.set([steepness * amplitude * x, steepness * amplitude * z], 4 * (MOST_WAVES + index));
    });
    this.#uniforms.metacenterCount.value = waves.length;
    this.#uniforms.metacenterWaves.value.needsUpdate = true;
    this.#nodes?.setCount(waves.length);
  }

  get hasNodes(): boolean {
    return this.#nodes !== undefined;
  }

  /** For `WebGPURenderer`. The nodes are fetched only now, so that a WebGL page never loads them. */
  loadNodes(): Promise<void> {
    return (this.#loading ??= import('./wave-nodes.js').then(({ attachNodes }) => {
      this.#nodes = attachNodes(this.#material!, this.#uniforms.metacenterWaves.value);
    }));
  }

  /** A copy of the material that does not follow the waves. */
  stillMaterial(): Material {
    const still = this.#material!.clone();
    return 'positionNode' in still ? Object.assign(still, { positionNode: this.#ownNode }) : still;
  }

  /** It works on any material that is built from Three.js's shader chunks. */
  attachTo(material: Material): void {
    const earlier = material.onBeforeCompile.bind(material);
    const [key, keyNow, number] = [
      material.customProgramCacheKey(),
      material.customProgramCacheKey.bind(material),
      made++,
    ];
    [this.#material, this.#ownNode] = [material, 'positionNode' in material ? material.positionNode : null];
    // A program of nodes has this surface's own texture in it.
    material.customProgramCacheKey = () => `metacenter ${key} ${this.#nodes ? `${number} ${keyNow()}` : ''}`;
    material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer);
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = (WAVES + shader.vertexShader).replace(
        '#include <begin_vertex>',
        `#include <begin_vertex>
        metacenterPlace = transformed.xz;
        transformed += metacenterOffset(metacenterPlace);`,
      );
      // The chunk builds the frame of a normal map from the vertex's normal, so it is given the waves' in its place.
      shader.fragmentShader = (WAVES + shader.fragmentShader).replace(
        '#include <normal_fragment_begin>',
        `#ifndef FLAT_SHADED
          float metacenterBlur = length(fwidth(metacenterPlace));
          vec3 metacenterSeen = metacenterCount > 0 ? mat3(viewMatrix) * metacenterNormal(metacenterPlace, metacenterBlur) : vNormal;
          #ifdef FLIP_SIDED
            if (metacenterCount > 0) metacenterSeen = -metacenterSeen;
          #endif
          #define vNormal metacenterSeen
        #endif
        #include <normal_fragment_begin>
        #undef vNormal`,
      );
    };
    material.needsUpdate = true;
  }

  dispose(): void {
    this.#uniforms.metacenterWaves.value.dispose();
  }
}
