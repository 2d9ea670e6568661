import { Body } from 'metacenter';
import { readMesh } from 'metacenter/files';
import { Solver } from 'metacenter/seakeeping';

// A pyramid on its point. In a page, this is the file that was dropped.
const file = new Blob([
  'v 0 0 0\nv 2 1 2\nv 2 1 -2\nv -2 1 -2\nv -2 1 2\nf 2 3 4 5\nf 1 3 2\nf 1 4 3\nf 1 5 4\nf 1 2 5',
]);
const hull = new Body(await readMesh('hull.obj', file), { density: 512 });
const solver = await Solver.create(hull);
console.log(hull.restIn('fresh').draft, solver.natural().heave?.period); // 0.8 m, and seconds
