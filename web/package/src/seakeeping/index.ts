// The panel solver. Its WebAssembly is fetched by `Solver.create`.

export type * from './results.js';
export { Solver, type SolverOptions } from './solver.js';
