export { diagnoseModels } from './diagnose-models.js';
export { fetchDefaultModel, type DefaultModelOptions } from './default-model.js';
export type * from './language-model.js';
export { listModels, type ListedModel } from './list-models.js';
export { openModel, type OpenedModel } from './open-model.js';
export { addModel, type AddOptions } from './store/add-model.js';
export { removeModel } from './store/installed-models.js';
export { describeProgress, type Progress } from './store/progress.js';
export { parseModelName } from './model-name.js';
