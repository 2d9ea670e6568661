import { DataTexture, FloatType, type Material, RGBAFormat, Vector3 } from 'three';
import type { Water } from '../water.js';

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

/** The share of their full height that waves have, as in the physics. */
function growthAt(time: number, ramp: number): number {
  return ramp === 0 || time >= ramp ? 1 : 0.5 - 0.5 * Math.cos((Math.PI * Math.max(time, 0)) / ramp);
}

/** The physics' own list of waves, as a shader reads it. */
export class WaveShader {
  readonly #numbers = new Float32Array(8 * MOST_WAVES);
  readonly #uniforms = {
    metacenterWaves: { value: new DataTexture(this.#numbers, MOST_WAVES, 2, RGBAFormat, FloatType) },
    metacenterCount: { value: 0 },
  };

  /** Phases are found here, in double precision and about `origin`, so distance and time cost no digits. */
  update(water: Water, time: number, origin: Vector3): void {
    const current = new Vector3().copy({ z: 0, ...(water.options.current ?? { x: 0, y: 0 }) });
    const drifted = origin.clone().addScaledVector(current, -time);
    const growth = growthAt(time, water.ramp);
    water.waves.forEach((wave, index) => {
      const { wavelength, direction, steepness, phase, angularFrequency } = wave;
      const amplitude = growth * wave.amplitude;
      const [x, z] = [Math.cos(direction), Math.sin(direction)];
      const turns =
        (x * drifted.x + z * drifted.z) / wavelength + (phase - angularFrequency * time) / (2 * Math.PI);
      this.#numbers.set([x / wavelength, z / wavelength, turns % 1, amplitude], 4 * index);
      this.#numbers.set([steepness * amplitude * x, steepness * amplitude * z], 4 * (MOST_WAVES + index));
    });
    this.#uniforms.metacenterCount.value = water.waves.length;
    this.#uniforms.metacenterWaves.value.needsUpdate = true;
  }

  /** It works on any material that is built from Three.js's shader chunks. */
  attachTo(material: Material): void {
    const earlier = material.onBeforeCompile.bind(material);
    const key = material.customProgramCacheKey();
    material.customProgramCacheKey = () => `metacenter ${key}`;
    material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer);
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = (WAVES + shader.vertexShader).replace(
        '#include <begin_vertex>',
        `#include <begin_vertex>
        metacenterPlace = transformed.xz;
        transformed += metacenterOffset(metacenterPlace);`,
      );
      shader.fragmentShader = (WAVES + shader.fragmentShader).replace(
        '#include <normal_fragment_begin>',
        `#include <normal_fragment_begin>
        normal = mat3(viewMatrix) * metacenterNormal(metacenterPlace, length(fwidth(metacenterPlace)));
        normal *= gl_FrontFacing ? 1.0 : -1.0;`,
      );
    };
    material.needsUpdate = true;
  }

  dispose(): void {
    this.#uniforms.metacenterWaves.value.dispose();
  }
}
