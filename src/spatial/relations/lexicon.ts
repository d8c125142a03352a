import { ToposcoutError } from '../../domain/errors.js';
import { DIRECTIONS, type Direction } from '../../domain/location.js';
import type { Topology } from '../../domain/relation.js';
import { foldText } from '../../text/fold.js';
import { type LexiconRow, readLexicon } from '../../text/lexicon.js';
import { WordFinder } from '../../text/word-finder.js';

const TERM_ROLES = [
  'compass',
  'side',
  'junction',
  'verb',
  'facing',
  'distance',
  'apart',
  'alias',
  'former',
  'other',
] as const;
const GRAMMAR_ROLES = [
  'lead',
  'part',
  'locate',
  'naming',
  'exist',
  'with',
  'and',
  'of',
  'not',
  'seat',
  'ignore',
] as const;
const ROLES: readonly string[] = [...TERM_ROLES, ...GRAMMAR_ROLES];
const TOPOLOGIES: readonly Topology[] = [
  'within',
  'contains',
  'touches',
  'disjoint',
  'crosses',
  'equals',
  'surrounds',
  'near',
];

/** What a word does in a sentence; `data/lexicons/relations.txt` explains each. */
export type Role = (typeof TERM_ROLES)[number] | (typeof GRAMMAR_ROLES)[number];

export interface TermMeaning {
  topology: Topology | null;
  direction: Direction | null;
}

export interface SpatialWord extends TermMeaning {
  role: Role;
}

export interface SpatialLexicon {
  /** Null for a word that is no spatial term. */
  meaningOf(term: string): TermMeaning | null;
  /** A quick test that spares most of a page the parser: whether a folded text has a word that states something. */
  mayState(folded: string): boolean;
  readonly words: WordFinder<SpatialWord>;
  /** Matches words that leave a clause's subject and verb as they are. */
  readonly adverbs: RegExp;
  /** Matches words that stand for the place being talked about. */
  readonly pronouns: RegExp;
}

/** The shipped terms, extended by `relations.txt` and `subjects.txt` in the user's folder. */
export function loadSpatialLexicon(userFolder: string | null): SpatialLexicon {
  const listed = readLexicon('relations.txt', userFolder).flatMap(entriesOf);
  const entries = new Map([
    ...compounds(listed),
    ...listed.filter(([, { role }]) => role !== 'lead' && role !== 'part'),
  ]);
  const subjectRows = readLexicon('subjects.txt', userFolder);
  const [adverb, pronoun, pointer, noun] = ['adverb', 'pronoun', 'pointer', 'noun'].map((role) =>
    anyOf(subjectRows.flatMap(({ fields }) => (fields[0] === role ? fields.slice(1) : []))),
  );
  const cues = new WordFinder([...entries].filter(isCue));
  return {
    mayState: (folded: string): boolean => cues.occursIn(folded) || BEARING_IN_USE.test(folded),
    meaningOf(term: string): TermMeaning | null {
      const word = entries.get(foldText(term).trim());
      if (word === undefined || !TERM_ROLES.some((role) => role === word.role)) return null;
      return { topology: word.topology, direction: word.direction };
    },
    words: new WordFinder(entries),
    adverbs: new RegExp(`^${adverb}{1,3}$`),
    pronouns: new RegExp(`^${adverb}{0,2}(?:${pronoun}|${pointer}?${noun}|${pointer}.)(?:内|境|域)?${adverb}{0,2}$`),
  };
}

/** A bearing of one character counts only before a verb or a distance, or at the end of a clause. */
const BEARING_IN_USE =
  /[东西南北](?:[^\u4e00-\u9fff]|[临邻接连靠依倚枕傍濒起至到抵达望瞰与同有为是约隔的一二两三四五六七八九十]|$)/;

function isCue([word, { role }]: Entry): boolean {
  if (role === 'distance') return true;
  return (
    word.length > 1 &&
    (role === 'locate' || role === 'naming' || (role !== 'other' && TERM_ROLES.some((term) => term === role)))
  );
}

function anyOf(words: readonly string[]): string {
  return `(?:${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`;
}

type Entry = [string, SpatialWord];

function entriesOf({ fields: [role, meaning = '', ...words], where }: LexiconRow): Entry[] {
  const refusal = (cause: string): Error =>
    new ToposcoutError('invalid', `${where}: ${cause}. A row looks like "side near 跟前 近旁".`);
  if (!ROLES.includes(role)) throw refusal(`"${role}" is not one of ${ROLES.join(', ')}`);
  const direction = DIRECTIONS.find((known) => known === meaning.toUpperCase()) ?? null;
  const topology = TOPOLOGIES.find((known) => known === meaning) ?? null;
  if (role === 'compass' ? direction === null : topology === null && meaning !== '-') {
    const allowed = role === 'compass' ? DIRECTIONS : [...TOPOLOGIES, '-'];
    throw refusal(`the meaning "${meaning}" is not one of ${allowed.join(', ')}`);
  }
  if (words.length === 0) throw refusal('the row has no words');
  return words.map((word) => [word, { role: role as Role, topology, direction }]);
}

/** Each bearing with each lead and each part: 以东, 东侧, 往东方向. */
function compounds(listed: readonly Entry[]): Entry[] {
  const withRole = (wanted: Role): Entry[] => listed.filter(([, { role }]) => role === wanted);
  const parts = withRole('part');
  const leads = withRole('lead');
  return withRole('compass').flatMap(([bearing, word]) => [
    ...parts.map(([part, { topology }]): Entry => [bearing + part, { ...word, topology }]),
    ...leads.flatMap(([lead]) =>
      ['', '方向', '行', '走', '步行', '行驶', '前行', '直行'].map((end): Entry => [lead + bearing + end, word]),
    ),
  ]);
}
