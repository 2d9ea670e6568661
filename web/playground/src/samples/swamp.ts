import { Body, init, Shape } from 'metacenter';

await init();
// A steel trough in section, with walls 1 cm thick. Its hollow is found for you.
const half = [
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0.99, y: 1 },
  { x: 0.99, y: 0.01 },
];
const trough = Shape.polygon([...half, ...half.map(({ x, y }) => ({ x: -x, y })).reverse()]);
console.log(new Body(trough, { density: 'steel' }).spareLoadIn('fresh')); // kg for each metre
