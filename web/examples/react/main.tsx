// Crates in @react-three/rapier. A click takes one out, or puts it back.

import { Canvas, useFrame } from '@react-three/fiber';
import { Physics, type RapierRigidBody, RigidBody } from '@react-three/rapier';
import { useFloat, Water } from 'metacenter/react';
import { type ReactNode, StrictMode, Suspense, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const shown = document.querySelector('output')!;
const under = new Map<number, number>();
let splashes = 0;

function Crate({ x, density }: { x: number; density: number }): ReactNode {
  const body = useRef<RapierRigidBody>(null);
  const floater = useFloat(body, { onSplash: () => splashes++ });
  useFrame(() => floater && under.set(density, floater.forces()?.submergedFraction ?? 0));
  return (
    <RigidBody ref={body} position={[x, 1.5, 0]} density={density}>
      <mesh>
        <boxGeometry args={[1.4, 0.6, 1.4]} />
        <meshStandardMaterial color="peru" />
      </mesh>
    </RigidBody>
  );
}

function Caption({ densities }: { densities: number[] }): null {
  useFrame(() => {
    const shares = densities.map((density) => `${Math.round(100 * (under.get(density) ?? 0))}%`);
    shown.value = `${shares.join(', ')} under water, after ${splashes} splashes`;
  });
  return null;
}

function Game(): ReactNode {
  const [densities, setDensities] = useState([300, 650]);
  return (
    <Canvas
      camera={{ position: [0, 3, 7], fov: 50 }}
      onClick={() => setDensities(densities.length > 1 ? [300] : [300, 650])}
    >
      <hemisphereLight args={['white', 'gray', 1.5]} />
      <directionalLight position={[3, 1, -2]} intensity={2.5} />
      <Suspense>
        <Physics>
          <Water waves={[{ amplitude: 0.15, wavelength: 14 }]} surface={{ size: 40, segments: 64 }}>
            {densities.map((density, place) => (
              <Crate key={density} x={3 * place - 1.5} density={density} />
            ))}
          </Water>
        </Physics>
      </Suspense>
      <Caption densities={densities} />
    </Canvas>
  );
}

createRoot(document.querySelector('main')!).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
