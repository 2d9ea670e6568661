import { degrees, fixed, percent } from '../figures';
import type { Reading } from './reading';

export function verdict({
  heel,
  gravity,
  buoyancy,
  metacenter,
  lift,
  submerged,
  flooding,
  isStill,
  slack,
}: Reading): string {
  if (!buoyancy) return 'In the air, only its weight acts.';
  if (!metacenter) {
    if (Math.abs(lift - 1) < 1e-6) return 'It hovers: it weighs just what it displaces.';
    return lift < 1
      ? `It sinks: the water lifts only ${percent(lift)} of its weight.`
      : 'It is wholly under, and the water lifts more than it weighs.';
  }
  if (flooding > 0.05) {
    const how = isStill
      ? `At rest at ${degrees(Math.abs(heel))}, with water aboard`
      : 'Water has come over the rim';
    return `${how}: ${percent(flooding)} of its own weight.`;
  }
  const [arm, gm, tilt] = [buoyancy.x - gravity.x, metacenter.y - gravity.y, degrees(Math.abs(heel))];
  if (Math.abs(lift - 1) > 0.15)
    return `The water lifts ${percent(lift)} of its weight, so it is pushed ${lift > 1 ? 'up' : 'down'}.`;
  if (Math.abs(arm) < 0.002 && gm < -0.002) return `Balanced at ${tilt}, but unstable: M is below G.`;
  if (Math.abs(arm) < slack) {
    if (!isStill || Math.abs(lift - 1) > 2 * slack)
      return `Heeled ${degrees(Math.abs(heel), 0)}, with B in line with G.`;
    const stability = gm > 0.002 ? `Stable: M is ${fixed(gm, 2)} m above G.` : 'Neutral: M is at G.';
    return `At rest at ${tilt}, ${percent(submerged)} under. ${stability}`;
  }
  const way = arm * heel > 0 ? 'back' : 'further over';
  return `Heeled ${degrees(Math.abs(heel), 0)}: an arm of ${fixed(Math.abs(arm), Math.abs(arm) < 0.01 ? 3 : 2)} m turns it ${way}.`;
}
