import * as THREE from 'three';

function painted(
  width: number,
  height: number,
  paint: (context: CanvasRenderingContext2D) => void,
): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d')!);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

/** Boards in a frame, pale so that it can be tinted. */
export const BOARDS = painted(128, 128, (context) => {
  for (let board = 0; board < 5; board++) {
    context.fillStyle = ['#e6e6e6', '#d8d8d8', '#ededed'][board % 3];
    context.fillRect(0, 25.6 * board, 128, 25.6);
    context.fillStyle = '#9a9a9a';
    context.fillRect(0, 25.6 * board, 128, 1.5);
  }
  for (const [color, width] of [
    ['#8d8d8d', 27],
    ['#ffffff', 23],
  ] as const) {
    Object.assign(context, { strokeStyle: color, lineWidth: width });
    context.strokeRect(0, 0, 128, 128);
  }
});

/** A white spot with a soft edge. */
export const FOAM = painted(32, 32, (context) => {
  const fading = context.createRadialGradient(16, 16, 4, 16, 16, 16);
  fading.addColorStop(0, '#ffffffff');
  fading.addColorStop(1, '#ffffff00');
  context.fillStyle = fading;
  context.fillRect(0, 0, 32, 32);
});

export function box(size: [number, number, number], color: THREE.ColorRepresentation): THREE.Mesh {
  return new THREE.Mesh(
    new THREE.BoxGeometry(...size),
    new THREE.MeshStandardMaterial({ color, map: BOARDS, roughness: 0.8 }),
  );
}

/** For what has to be seen through the water, or inside a body. */
export const IN_FRONT = { depthTest: false, transparent: true, toneMapped: false };

export function signpost(text: string, color: string): THREE.Sprite {
  const map = painted(320, 96, (context) => {
    context.fillStyle = color;
    context.roundRect(0, 0, 320, 96, 48);
    context.fill();
    Object.assign(context, {
      font: '600 52px system-ui, sans-serif',
      textAlign: 'center',
      fillStyle: '#12293a',
    });
    context.fillText(text, 160, 66);
  });
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map }));
  sprite.scale.set(1.5, 0.45, 1);
  sprite.renderOrder = 3;
  return sprite;
}

/** Skins a run of sections that have the same number of points. */
export function loft(sections: THREE.Vector3[][]): THREE.BufferGeometry {
  const [across, indices] = [sections[0].length, [] as number[]];
  for (let at = 0; at < (sections.length - 1) * across; at++) {
    if ((at + 1) % across) indices.push(at, at + across, at + across + 1, at, at + across + 1, at + 1);
  }
  const geometry = new THREE.BufferGeometry().setFromPoints(sections.flat()).setIndex(indices);
  geometry.computeVertexNormals();
  return geometry;
}

/** Empties a group, and frees what it held on the graphics card. What is used again is uploaded again. */
export function clear(group: THREE.Group): void {
  group.traverse((part) => {
    if (!(part instanceof THREE.Mesh || part instanceof THREE.Points || part instanceof THREE.Line)) return;
    const { geometry, material } = part as THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
    if (part instanceof THREE.InstancedMesh) part.dispose();
    geometry.dispose();
    material.dispose();
  });
  group.clear();
}
