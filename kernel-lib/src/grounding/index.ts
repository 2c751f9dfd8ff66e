export { inferModel, type InferenceRequest } from './inference/infer-model.js';
