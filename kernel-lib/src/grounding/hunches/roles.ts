import { mentionsOf, spansOf, type Mention } from '../mention.js';
import { nameWords, singular } from '../words.js';
import { wordAt, type Scene } from './scene.js';

const SELLER = /^((sale|account|support) )?(rep|representative|agent)$|^(sale |sales)(person|man)$/;

/** With a key `account_rep_id`, "by account rep" and "by sales rep" are by the key's table. */
export function roles(scene: Scene): Mention[] {
  const { cubes } = scene.model;
  const isRanked = mentionsOf(scene, 'rank').some(({ descending }) => descending);
  return [...spansOf(scene.words, 2)].flatMap(({ from, to }) => {
    const before = wordAt(scene, from - 1);
    // Not all the table's rows have the role, so they are never counted or listed by it.
    const isGroup =
      /^(by|per|each)$/.test(before) || (isRanked && /^(which|top|\d+)$/.test(before));
    if (!isGroup || !scene.loose.includes(to - 1)) return [];
    const said = scene.words
      .slice(from, to)
      .map(({ folded }) => singular(folded))
      .join(' ');
    return scene.columns().flatMap(({ dimension, name }): Mention[] => {
      const role = name.slice(0, -1).join(' ');
      if (name.at(-1) !== 'id' || !(role === said || (SELLER.test(role) && SELLER.test(said))))
        return [];
      const join = cubes
        .find((cube) => cube.name === dimension.cube)
        ?.joins.find(({ sql }) =>
          sql
            .replaceAll('"', '')
            .split(/[^\w{}.]+/)
            .includes(`{CUBE}.${dimension.column}`),
        );
      const target = cubes.find((cube) => cube.name === join?.to && cube.name !== dimension.cube);
      // By any other key, the query could reach the table in another role.
      const ways = cubes
        .flatMap((cube) => (cube === target ? [] : cube.joins))
        .filter((it) => it.to === target?.name);
      return target?.public && ways.length === 1 && nameWords(target.name).join(' ') !== said
        ? [{ kind: 'member', target, partial: false, from, to }]
        : [];
    });
  });
}
