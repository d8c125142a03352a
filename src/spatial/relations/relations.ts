import type { Mention, Span } from '../../domain/mention.js';
import type { RelativePosition } from '../../domain/relation.js';
import { foldText } from '../../text/fold.js';
import { countBefore } from '../../text/spans.js';
import { type Clause, clausesOf } from './clauses.js';
import type { SpatialLexicon } from './lexicon.js';
import type { Statement } from './patterns.js';
import { withMentions, withoutTerms } from './recover-names.js';
import { continues, needsNoVerb, type OpenVerb, statementsIn } from './statements.js';
import { type Subject, subjectsOf } from './subjects.js';

export interface TextRelation extends RelativePosition {
  /** Null where the text leaves it out: the place that the whole text is about. */
  target: Mention | null;
  /** Null for that same place (北侧是…), or, with `seat`, for a town that the text does not name. */
  reference: Mention | null;
  /** The word, such as 县城 or 市区, by which the text means the reference's built-up centre. */
  seat: string | null;
  termSpan: Span;
  confidence: number;
}

/** A text cut into clauses, each with the place that it speaks of. */
export interface ParsedText {
  text: string;
  folded: string;
  /** The tagger's, mended and added to where the grammar knows better. */
  mentions: readonly Mention[];
  clauses: readonly Clause[];
  subjects: readonly (Subject | null)[];
}

/** An aside between a name and its term: 石港(河道)北侧. */
const INTERRUPTION = /\((?![^()]{0,60}[又原别俗旧简][称名])[^()]{1,60}\)(?=[以之]?[东西南北]|附近|旁)/g;
/** Directions for a traveller run across commas: 从大理出发,向北18公里,便是喜洲. */
const PAUSE_ON_THE_WAY = /出发,?(?=[向往][东西南北])|,(?<=[里米处],)(?=便是|即是|就是|即[到达可]|[便就]到|有一[座处])/g;
/** A clause that only adds the distance to the bearing before it: 位于县城西南,相距12公里. */
const ONLY_DISTANCE = /^[KJ]E?M$/;

/**
 * @param mentions in order and without overlaps
 * @param isKnown whether a folded name is a place's, which helps where the tagger missed it
 */
export function parseText(
  text: string,
  folded: string,
  mentions: readonly Mention[],
  lexicon: SpatialLexicon,
  isKnown: (name: string) => boolean = () => false,
): ParsedText {
  const trimmed = mentions.flatMap((_, index) => withoutTerms(mentions, index, text, folded, lexicon) ?? []);
  const plain = folded
    .replace(PAUSE_ON_THE_WAY, (pause) => ' '.repeat(pause.length))
    .replace(INTERRUPTION, (aside) => ' '.repeat(aside.length));
  const read =
    plain === folded ? trimmed : trimmed.filter(({ start, end }) => plain[start] !== ' ' && plain[end - 1] !== ' ');
  const { clauses, recovered } = clausesOf(text, plain, read, lexicon, isKnown);
  return { text, folded, mentions: withMentions(trimmed, recovered), clauses, subjects: subjectsOf(clauses, folded) };
}

/** The relations in an address or a description of one place, which needs no verb: 松阳县城西3公里. */
export function relationsInDescription(
  text: string,
  mentions: readonly Mention[],
  lexicon: SpatialLexicon,
): TextRelation[] {
  return relationsIn(parseText(text, foldText(text), mentions, lexicon), 'description');
}

export function relationsIn(parsed: ParsedText, genre: 'prose' | 'description' = 'prose'): TextRelation[] {
  const relations: TextRelation[] = [];
  let open: OpenVerb = null;
  let previous: TextRelation[] = [];
  for (const [index, clause] of parsed.clauses.entries()) {
    let subject = parsed.subjects[index];
    if (!continues(clause, open)) open = needsNoVerb(parsed.clauses, index) ? 'position' : null;
    if (genre === 'description' && !/[LE]|D[AVJW]/.test(clause.shape)) {
      open ??= 'position';
      subject = null;
    }
    if (genre === 'description') subject ??= { mention: null, sureness: 0.9 };
    const read = statementsIn(clause, open, parsed.folded);
    open = read.open ?? (clause.inBrackets ? open : null);
    if (
      previous.length === 1 &&
      !clause.opensSentence &&
      ONLY_DISTANCE.test(clause.shape) &&
      previous[0].metres === null
    ) {
      Object.assign(previous[0], { metres: clause.tokens.at(-1)?.metres, topology: null });
    }
    const earlier = index === 0 ? { mention: null, sureness: 1 } : parsed.subjects[index - 1];
    previous = read.statements.flatMap((statement) => relationOf(statement, subject, earlier, parsed) ?? []);
    relations.push(...previous);
  }
  return relations;
}

function relationOf(
  statement: Statement,
  subject: Subject | null,
  earlier: Subject | null,
  { text, folded, mentions }: ParsedText,
): TextRelation | null {
  const { target, reference, terms, topology, direction, metres } = statement;
  const usesSubject = target === 'subject' || reference === 'subject';
  if ((usesSubject && subject === null) || (reference === 'earlier' && earlier === null)) return null;
  if (target !== 'subject' && target.mention === null) return null;
  const termSpan = { start: terms[0].start, end: (terms.at(-1) as Span).end };
  const relation: TextRelation = {
    target: target === 'subject' ? (subject?.mention ?? null) : target.mention,
    reference: (reference === 'subject' ? subject : reference === 'earlier' ? earlier : reference)?.mention ?? null,
    seat: null,
    term: terms
      .filter(({ letter }) => letter !== 'M' || terms.length === 1)
      .map(({ start, end }) => text.slice(start, end))
      .join(''),
    termSpan,
    topology,
    direction,
    metres,
    confidence: statement.confidence * (usesSubject ? (subject?.sureness ?? 1) : 1),
  };
  if (typeof reference === 'object' && reference.letter === 'C') {
    relation.seat = folded.slice(reference.start, reference.end);
    relation.reference = townMeant(relation.seat, mentions, reference.start);
  } else if (typeof reference === 'object' && reference.seat) {
    relation.seat = folded.slice((reference.mention as Mention).end, reference.end);
  }
  if (relation.reference?.name === relation.target?.name && relation.seat === null) return null;
  return relation;
}

/** How far back 县城 may look for its county. */
const MAX_MENTIONS_BACK = 30;

/** The town that 县城 or 市区 means: the last one of that kind before the offset. */
export function townMeant(seat: string, mentions: readonly Mention[], before: number): Mention | null {
  const endings = /^[县市镇乡村区]/.exec(seat)?.[0].replace('县', '县旗') ?? '市县旗';
  const end = countBefore(mentions, before, (mention) => mention);
  const earlier = mentions.slice(Math.max(0, end - MAX_MENTIONS_BACK), end);
  return earlier.findLast(({ name }) => endings.includes(foldText(name.slice(-1)))) ?? null;
}
