import { DEGREE, degrees, fixed, percent } from '../figures';
import { LEAST_ARM } from './experiment';
import { isPoised, type Reading } from './reading';

function metres(value: number): string {
  return `${fixed(value, value < 0.01 ? 3 : 2)} m`;
}

function stability({ gm, freeSurface, isRound }: Reading): string {
  if (isRound || gm < LEAST_ARM) return 'Neutral: M is at G.';
  if (freeSurface < LEAST_ARM) return `Stable: M is ${metres(gm)} above G.`;
  return `M is ${metres(gm)} above G, but free surface takes ${metres(freeSurface)} of that, and leaves ${metres(Math.max(gm - freeSurface, 0))}.`;
}

export function verdict(reading: Reading): string {
  const { up, heel, arm, gm, buoyancy, metacenter, lift, submerged, flooding, footing, isStill, leastArm } =
    reading;
  if (!buoyancy) return 'In the air, only its weight acts.';
  if (footing)
    return `It is on the floor, which bears ${percent(1 - lift)} of its weight. The water lifts the rest.`;
  if (!metacenter) {
    if (Math.abs(lift - 1) < 1e-6) return 'It hovers: it weighs just what it displaces.';
    return lift < 1
      ? `It sinks: the water lifts only ${fixed(100 * lift, lift > 0.99 ? 2 : 0)}% of its weight.`
      : 'It is wholly under, and the water lifts more than it weighs.';
  }
  const tilt = degrees(Math.abs(heel));
  if (flooding > 0.05) {
    const how = isStill ? `At rest at ${tilt}, with water aboard` : 'Water has come over the rim';
    return `${how}: ${percent(flooding)} of its own weight.`;
  }
  if (Math.abs(lift - 1) > 0.15)
    return `The water lifts ${percent(lift)} of its weight, so the net force is ${lift > 1 ? 'up' : 'down'}.`;
  if (isPoised(reading))
    return `Balanced at ${tilt}, but unstable: ${gm < 0 ? 'M is below G' : 'free surface takes all of its GM away'}.`;
  const heeled = `Heeled ${degrees(Math.abs(heel), Math.abs(heel) < DEGREE ? 1 : 0)}${up.x === 0 ? '' : ' to the wave'}`;
  if (Math.abs(arm) < leastArm) {
    if (!isStill || Math.abs(lift - 1) > 2 * leastArm) return `${heeled}, with B in line with G.`;
    return `At rest at ${tilt}, ${percent(submerged)} under. ${stability(reading)}`;
  }
  const way = arm * heel > 0 ? 'back' : 'further over';
  return `${heeled}: an arm of ${metres(Math.abs(arm))} turns it ${way}.`;
}
