import { availableParallelism } from 'node:os';
import { getLlama, LlamaLogLevel, type Llama, type LlamaContextSequence } from 'node-llama-cpp';
import { chatTokenizer, type ChatTokenizer } from './chat-tokens.js';
import { SavedStates } from './saved-states.js';
import { threadBudget } from './thread-budget.js';
import type { WorkerSettings } from './worker-messages.js';

/** A loaded model, and the one sequence that holds what it has read. */
export interface Engine {
  readonly sequence: LlamaContextSequence;
  readonly tokenize: ChatTokenizer;
  readonly states: SavedStates;
  readonly contextTokens: number;
  /** Tokens read between checks for a cancel. Fixed, because batch sizes affect rounding. */
  readonly stride: number;
  /** Fits the number of threads to the cores that are free now. */
  readonly fitThreads: () => void;
}

async function startLlama(): Promise<Llama> {
  const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error });
  // The default is at least four threads, and threads that outnumber cores spin on each other.
  llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism()));
  return llama;
}

export async function describeEngine(): Promise<string> {
  const { gpu, maxThreads } = await startLlama();
  return `llama.cpp runs on the ${gpu ? `GPU (${gpu})` : `CPU, with ${maxThreads} threads`}.`;
}

export async function loadEngine(settings: WorkerSettings, alive: () => void): Promise<Engine> {
  const { file, contextTokens } = settings;
  const llama = await startLlama();
  const threads = threadBudget(llama.maxThreads);
  const model = await llama.loadModel({
    modelPath: file,
    gpuLayers: { fitContext: { contextSize: contextTokens } },
    onLoadProgress: alive,
  });
  try {
    const context = await model.createContext({
      contextSize: contextTokens,
      threads: llama.maxThreads,
      // Without it, a sliding-window model cannot go back to a prefix.
      swaFullCache: true,
    });
    const build = [llama.llamaCppRelease.release, llama.gpu, context.flashAttention];
    return {
      sequence: context.getSequence(),
      tokenize: chatTokenizer(model),
      states: await SavedStates.open(settings.statesFolder, file, build),
      contextTokens,
      stride: model.gpuLayers > 0 ? 256 : 32,
      fitThreads: () => {
        llama.maxThreads = threads();
      },
    };
  } catch (error) {
    await model.dispose();
    throw error;
  }
}
