import { totalmem } from 'node:os';
import { HubRefusal } from '../egress/index.js';
import { listModels } from './list-models.js';
import { addModel, type AddOptions } from './store/add-model.js';

interface DefaultModelOptions extends AddOptions {
  readonly onNotice?: (text: string) => void;
}

const FOR_GPU = 'hf:Qwen/Qwen3-4B-GGUF:Q4_K_M';
const FOR_CPU = 'hf:Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF:Q4_K_M';
const FALLBACK = 'hf:HuggingFaceTB/SmolLM2-1.7B-Instruct';

/** Vulkan does not count: it is found on most laptops, whose graphics are no faster than the CPU. */
export function preferredModel(gpus: readonly (string | false)[], memoryBytes: number): string {
  const fast = gpus.includes('cuda') || gpus.includes('metal');
  return fast && memoryBytes > 12e9 ? FOR_GPU : FOR_CPU;
}

/** Fetches the model that suits this machine, unless a suitable one is already there. */
export async function fetchDefaultModel(
  options: DefaultModelOptions,
): Promise<{ name: string; added: boolean }> {
  const present = (await listModels(options)).find(({ suitable }) => suitable);
  if (present) return { name: present.name, added: false };
  const { getLlamaGpuTypes } = await import('node-llama-cpp');
  const preferred = preferredModel(await getLlamaGpuTypes('supported'), totalmem());
  const { name, added } = await addModel(preferred, options).catch((error: unknown) => {
    if (!(error instanceof HubRefusal)) throw error;
    options.onNotice?.(`${error.problem.cause} Taking SmolLM2-1.7B-Instruct instead.`);
    return addModel(FALLBACK, options);
  });
  return { name: `embedded:${name}`, added };
}
