import type { WorldDate } from '../../domain/place.js';
import type { Page } from '../../page/page.js';
import { datesIn } from '../../text/dates.js';
import { foldText } from '../../text/fold.js';

/** What a page says of itself as an official document. */
export interface Notice {
  /** It announces changes, and does not merely recall them. */
  isDocument: boolean;
  documentNumber: string | null;
  /** When it takes effect, or else when it was signed. */
  date: WorldDate | null;
  /** It only puts changes forward for comment. */
  isProposal: boolean;
  /** It gives names to new roads, bridges or estates. */
  isNaming: boolean;
}

export const DOCUMENT_TITLE = /批复|复函|通知|公告|通告|公示|决定|\d号$/;
export const NAMING_TITLE = /命名|更名|标准地名|新[地路]名/;

export const PROPOSED =
  /拟(?:[命更定撤设将对]|用名|名为)|公示|征求.{0,6}意见|草案|请示|(?:建议|提议|计划|有望|或将|申请)[^,]{0,16}$/;

const DOCUMENT_NUMBER =
  /(?<=^|[^\p{Script=Han}]|文号|根据|依据|按照|[以经据])(?:(?!根据|依据|按照|文号|[以经据])\p{Script=Han}){1,8} ?[〔[(【]\d{4}[〕\])】] ?第?\d{1,5} ?号|\(\d{2,4}\)\p{Script=Han}{2,6}第?\d{1,4}号/u;
const IN_FORCE = /^ ?起?(?:正式)?(?:施行|实施|生效|执行|启用)/;
const MAX_SIGNATURE_LENGTH = 40;

export function noticeOf(page: Page): Notice {
  const title = foldText(page.title);
  const blocks = page.blocks.filter(({ zone }) => zone !== 'chrome');
  const heading = [title, ...blocks.filter(({ node }) => node.tag === 'h1').map(({ folded }) => folded)].join(' ');
  let documentNumber: string | null = null;
  let inForce: WorldDate | null = null;
  let signed: WorldDate | null = null;
  const isDocument = DOCUMENT_TITLE.test(heading);
  for (const { text, folded } of blocks) {
    if (folded.includes('号') && (isDocument || folded.length <= MAX_SIGNATURE_LENGTH))
      documentNumber ??= documentNumberIn(text, folded);
    for (const { date, start, end } of isDocument && folded.includes('年') ? datesIn(folded) : []) {
      if (folded[start - 1] === '自' && IN_FORCE.test(folded.slice(end, end + 8))) inForce ??= date;
      else if (end === folded.length && end <= MAX_SIGNATURE_LENGTH && date.length === 10 && !/[:,]/.test(folded))
        signed = date;
    }
  }
  return {
    isDocument,
    documentNumber,
    date: inForce ?? signed,
    isProposal: PROPOSED.test(heading) && !/批复|复函/.test(heading),
    isNaming: NAMING_TITLE.test(heading),
  };
}

/** As written. The number of a request that the document answers (《…请示》(冀政〔2012〕43号)) is not its own. */
export function documentNumberIn(text: string, folded: string): string | null {
  const cited = folded.replace(/(?:请示|报告|函|方案)》? ?\([^()]{0,60}\)/g, (citation) => ' '.repeat(citation.length));
  const match = DOCUMENT_NUMBER.exec(cited);
  return match && text.slice(match.index, match.index + match[0].length);
}
