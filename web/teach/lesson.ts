import type { Datum } from '../../src/domain/location.js';
import type { FieldRole } from '../../src/rules/roles.js';
import type { Lesson } from '../../src/server/schemas/rule.js';

/** One value shown for a field. */
export interface Example {
  contentId: number;
  /** Null says that the page lacks the field. */
  node: number | null;
  text: string;
  /** The value is only this part of the node's text. */
  isPart?: boolean;
}

export interface TaughtField {
  id: number;
  key: string;
  role: FieldRole | null;
  examples: Example[];
}

/** All that the user has shown so far. */
export interface Teaching {
  isList: boolean;
  fields: TaughtField[];
  /** The field that the next click marks. */
  active: number | 'next';
  next: Example | null;
  datum: Datum | undefined;
}

const COLOURS = ['#e0592a', '#3b7ddd', '#12998b', '#9a5be0', '#c99700', '#d6458f'];

export function colourOf({ id }: TaughtField): string {
  return COLOURS[id % COLOURS.length];
}

export function withField(teaching: Teaching, id: number, change: Partial<TaughtField>): Teaching {
  return { ...teaching, fields: teaching.fields.map((field) => (field.id === id ? { ...field, ...change } : field)) };
}

/** A page has one value of a field, or in a list several. Clicking a marked value again unmarks it. */
export function withExample(teaching: Teaching, example: Example): Teaching {
  const field = teaching.fields.find(({ id }) => id === teaching.active);
  if (field === undefined) return { ...teaching, next: example };
  const isHere = (other: Example): boolean => other.contentId === example.contentId;
  const isRepeated = field.examples.some(
    (other) => isHere(other) && other.node === example.node && other.text === example.text,
  );
  const takesSeveral = (teaching.isList || field.key.includes('.')) && example.node !== null;
  const kept = field.examples.filter(
    (other) => !isHere(other) || (takesSeveral && other.node !== null && other.node !== example.node),
  );
  return withField(teaching, field.id, { examples: isRepeated ? kept : [...kept, example] });
}

/** Null until something is marked. The page on screen comes last, as that is the one previewed. */
export function lessonOf({ isList, fields, next, datum }: Teaching, shownId: number): Lesson | null {
  const taught = fields.filter(({ key, examples }) => key.trim() !== '' && examples.some(({ node }) => node !== null));
  if (taught.length === 0) return null;
  const pageIds = new Set(taught.flatMap(({ examples }) => examples.map(({ contentId }) => contentId)));
  pageIds.delete(shownId);
  const samples = [...pageIds, shownId].map((contentId) => ({
    contentId,
    marks: taught.flatMap(({ key, examples }) =>
      examples
        .filter((example) => example.contentId === contentId)
        .map(({ node, text, isPart }) => ({
          key: key.trim(),
          ...(node === null ? { value: null } : { node, value: isPart ? text : undefined }),
        })),
    ),
  }));
  return {
    samples,
    list: isList,
    roles: Object.fromEntries(taught.map(({ key, role }) => [key.trim(), role])),
    datum,
    next: next?.contentId === shownId && next.node !== null ? { node: next.node } : undefined,
  };
}
