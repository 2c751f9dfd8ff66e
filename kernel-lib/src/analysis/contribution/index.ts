export { findDrivers, type Driver, type Evidence, type Search } from './find-drivers.js';
export { MOMENTS, momentsFrom, type Form, type Moments, type Sides } from './moments.js';
export type { Day } from './noise.js';
export { balanced, rounder, splitChange, type Effects } from './split-change.js';
export type { Segment, Slice } from './suspects.js';
export { sidesOf, testChange } from './whole-change.js';
