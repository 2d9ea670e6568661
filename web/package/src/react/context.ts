import { createContext } from 'react';
import type { Buoyancy } from '../rapier/index.js';
import type { Lake } from './lake.js';

export const WaterContext = createContext<{ lake: Lake; buoyancy: Buoyancy | null } | null>(null);
