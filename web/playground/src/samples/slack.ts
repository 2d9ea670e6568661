import { Body, init, Shape } from 'metacenter';

await init();
const tank = { space: Shape.rectangle(2.8, 0.9).translated({ x: 0, y: -0.2 }), fill: 0.4, density: 1000 };
const barge = new Body(Shape.rectangle(3, 1.5), { density: 300, liquids: [tank] });
console.log(barge.uprightGmIn('fresh')); // in m, with the free surface taken off
