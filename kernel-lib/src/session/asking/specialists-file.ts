import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Team } from '../../agent/index.js';
import { readYaml, type SemanticModel } from '../../semantic/index.js';

export const SPECIALISTS_FILE = 'specialists.yaml';
const MOST_SPECIALISTS = 12;

function teamSchema({ cubes }: SemanticModel) {
  const specialist = z.strictObject({
    name: z
      .string()
      .trim()
      .regex(/^\P{Cc}{1,60}$/u, 'expected one line of up to 60 characters')
      .refine(
        (name) => !/^(both|clarify)$/i.test(name),
        'BOTH and CLARIFY are the supervisor’s own labels',
      ),
    focus: z.string().trim().min(1).max(300),
    cubes: z.array(z.enum(cubes.map(({ name }) => name))).min(1),
  });
  return z
    .strictObject({
      version: z.literal(1).default(1),
      default: z.string().optional(),
      specialists: z.array(specialist).min(1).max(MOST_SPECIALISTS),
    })
    .superRefine(({ specialists, default: fallback }, context) => {
      const names = specialists.map(({ name }) => name.toLowerCase());
      const twin = names.findIndex((name, at) => names.indexOf(name) < at);
      const report = (message: string, ...path: (string | number)[]) =>
        context.addIssue({ code: 'custom', message, path });
      if (twin >= 0) report('another specialist has this name', 'specialists', twin, 'name');
      if (fallback !== undefined && !names.includes(fallback.toLowerCase()))
        report('expected the name of one of the specialists', 'default');
    });
}

/** The project's specialists, if it declares any. */
export async function loadTeam(
  folder: string | undefined,
  model: SemanticModel,
): Promise<Team | undefined> {
  const file = folder === undefined ? undefined : join(folder, SPECIALISTS_FILE);
  if (file === undefined || !existsSync(file)) return undefined;
  const { specialists, default: named } = await readYaml(file, teamSchema(model));
  const fallback =
    specialists.find(({ name }) => name.toLowerCase() === named?.toLowerCase()) ?? specialists[0];
  return fallback && { specialists, fallback };
}

/** What is amiss with a team that loads. */
export function teamNotices(team: Team | undefined, { cubes }: SemanticModel): string[] {
  const unowned = cubes.filter(
    (cube) => cube.public && team?.specialists.every((one) => !one.cubes.includes(cube.name)),
  );
  const names = unowned.map(({ name }) => name).join(', ');
  return names
    ? [`No specialist has ${names}, so questions that need it are answered without one.`]
    : [];
}
