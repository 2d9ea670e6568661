import { Tank } from 'metacenter/tank';
import * as THREE from 'three';

const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.4, 1), undefined, 1000);
for (let x = 0; x < 1000; x++) crates.setMatrixAt(x, new THREE.Matrix4().setPosition(2 * x, 0, 0));
const tank = await Tank.create();
tank.addInstances(crates, { density: 650 });
for (let frame = 0; frame < 600; frame++) tank.advance(1 / 60);
console.log(tank.submergedFractions()[999]); // 0.65
