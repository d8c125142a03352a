// Run by fuzz.test.ts in a process of its own, so that its memory can be capped. Prints one JSON line a parser.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { searchArchive } from '../../dist/archive/search/search.js';
import { ToposcoutError } from '../../dist/domain/errors.js';
import { PageFailure } from '../../dist/domain/fetched-page.js';
import { createExtractor } from '../../dist/extract/extractor.js';
import { createLocator } from '../../dist/extract/locate-text.js';
import { readerClaims } from '../../dist/extract/reader-claims.js';
import { openWorkspace } from '../../dist/gazetteer/workspace.js';
import { parseWorldDate } from '../../dist/gazetteer/world-date.js';
import { loadFilter } from '../../dist/graph/filter/filter.js';
import { loadReader } from '../../dist/graph/reader/reader.js';
import { readModel } from '../../dist/ner/model-file.js';
import { CrfTagger } from '../../dist/ner/tagger.js';
import { Page } from '../../dist/page/page.js';
import { compileRule } from '../../dist/rules/apply.js';
import { parseRule } from '../../dist/rules/rule-file.js';
import { parseQuery } from '../../dist/seeds/query.js';
import { parseAngleCell } from '../../dist/spatial/coordinates/degrees.js';
import { parsePairCell } from '../../dist/spatial/coordinates/found-point.js';
import { loadSpatialLexicon } from '../../dist/spatial/relations/lexicon.js';
import { datesIn } from '../../dist/text/dates.js';
import { foldText } from '../../dist/text/fold.js';
import { parseNumeral } from '../../dist/text/numerals.js';

const [folder, rounds] = [process.argv[2], Number(process.argv[3])];
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
writeFileSync(join(folder, 'fuzz.sqlite'), gunzipSync(fixture('database-v1.sqlite.gz')));
const { db, gazetteer, settings } = await openWorkspace({ db: join(folder, 'fuzz.sqlite') });
const extractor = createExtractor(settings, gazetteer);
const locate = createLocator(settings, gazetteer);
const lexicon = loadSpatialLexicon(null);

const WORDS = [
  ...'云岭县 白石村 青溪镇 江苏省 位于 距 以北 东南 与 交界处 之间 公里 米 约 东经 北纬 度 分 更名为 撤销 设立 并入'.split(
    ' ',
  ),
  ...'又名 下辖 地址: 2019年 3月 21日 二〇 十 万 半 点 118.95 32 0 1e999 𠮷 \ud800 \0 \n OR constructor'.split(' '),
  ...' °′″NE.,-+*:/"()[]、，。；（）',
];
const TAGS = [
  ...'<p> </p> <h1> <title> </title> <table> <tr> <th> <td> </table> <li> <dt> <dd> <br> <b> <div> <!-- &#'.split(' '),
  ...['<td colspan=999 rowspan=999>', '<script>', '</script>', 'new BMap.Point(', '{"lng":', ',"lat":', '">'],
  ...['<script type="application/ld+json">', '<a href="https://uri.amap.com/marker?position=', '<i data-lng="'],
];
const PATHS = [...'// / p * @id [ ] ( ) 1 = " | .. text() count( contains( , following:: last() and - $x'.split(' ')];
const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const text = fc.oneof(joined(WORDS, 5), joined(WORDS, 30), fc.string({ unit: 'binary' }));
const xpath = joined(PATHS, 8).map((path) => `//${path}`);
const repeated = (pieces) => joined(pieces, 4).map((unit) => unit.repeat(500));
const html = joined([...WORDS, ...TAGS], 120);

/** The JSON text with one of its values, at any depth, replaced. */
function withValue(json, position, value) {
  const root = JSON.parse(json);
  const slots = (node) =>
    typeof node === 'object' && node ? Object.keys(node).flatMap((key) => [[node, key], ...slots(node[key])]) : [];
  const all = slots(root);
  const [node, key] = all[position % all.length];
  node[key] = value;
  return JSON.stringify(root);
}
const replacement = fc.tuple(fc.nat(), fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.integer(), xpath, text));

const TAGGER_HEADER_BYTES = 1024;

/** Damages a model inside its gzip wrapping, whose checksum would otherwise refuse every case. */
function damagedModel(name, use) {
  const whole = gunzipSync(fixture(name));
  const headerEnd = name.startsWith('tagger') ? TAGGER_HEADER_BYTES : whole.indexOf('\n');
  const withHeader = ([position, value]) => {
    const header = withValue(whole.toString('utf8', 0, headerEnd), position, value);
    return Buffer.concat([Buffer.from(header.padEnd(headerEnd)), whole.subarray(headerEnd)]);
  };
  const check = (damage) => {
    let bytes = damage.header ? withHeader(damage.header) : Buffer.from(whole);
    if (damage.fill) bytes.fill(damage.fill[1], damage.fill[0], Math.min(whole.length, damage.fill[0] + 64));
    if (damage.cut) bytes = bytes.subarray(0, damage.cut);
    writeFileSync(join(folder, name), gzipSync(bytes, { level: 1 }));
    use(join(folder, name));
  };
  const offset = fc.nat(whole.length - 1);
  const fill = fc.tuple(offset, fc.nat(255));
  return [fc.oneof(fc.record({ header: replacement }), fc.record({ fill }), fc.record({ cut: offset })), check, 15];
}

const SAMPLE = new Page('http://dir.example/towns/1', '<div id=main><div class=town><h3>青溪镇</h3><p>地址：河东路1号');
const RULE = fixture('rule-v1.json').toString();
const extract = (source) => extractor.extract(new Page('http://example.org/', source));

/** Inputs, what reads them, and cases a round. */
const PARSERS = {
  coordinates: [text, (cell) => [parseAngleCell(cell), parsePairCell(cell)], 300],
  numerals: [fc.oneof(text, repeated(WORDS)), parseNumeral, 300],
  dates: [fc.oneof(text, repeated(WORDS)), (date) => [datesIn(foldText(date)), parseWorldDate(date)], 300],
  relations: [text, locate, 150],
  'place queries': [text, (query) => parseQuery(query, lexicon, gazetteer), 150],
  'archive queries': [fc.oneof(text, xpath, repeated(WORDS)), (query) => searchArchive(db, query), 150],
  'rule files': [replacement, (change) => compileRule(parseRule(withValue(RULE, ...change), 'rule.json'))(SAMPLE), 150],
  'tagger models': damagedModel('tagger-v1.model', (path) =>
    new CrfTagger(readModel(path).model, '').tag('住在青溪村'),
  ),
  'filter models': damagedModel('filter-v1.model', (path) => loadFilter(path).classify(SAMPLE)),
  'reader models': damagedModel('reader-v1.model', (path) => readerClaims(loadReader(path), SAMPLE, gazetteer)),
  pages: [html, extract, 100],
  'repetitive pages': [repeated([...WORDS, ...TAGS]), extract, 15],
};

for (const [parser, [inputs, read, cases]] of Object.entries(PARSERS)) {
  let accepted = 0;
  const property = fc.property(inputs, (input) => {
    try {
      read(input);
      accepted++;
    } catch (error) {
      if (!(error instanceof ToposcoutError || error instanceof PageFailure)) throw error;
    }
  });
  const { failed, counterexample, errorInstance } = fc.check(property, { seed: 1, numRuns: cases * rounds });
  const crash = failed ? { input: counterexample[0], error: errorInstance.stack } : null;
  console.log(JSON.stringify({ parser, accepted, crash }));
}
db.close();
