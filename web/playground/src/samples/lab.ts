import { Body, init, Shape } from 'metacenter';

await init();
const log = new Body(Shape.rectangle(2, 2), { density: 500 });
const { heel, gm } = log.restIn('fresh');
console.log(Math.abs(heel), gm); // π/4, and 0.47 m
