import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkup } from '../../src/page/tree.js';
import { exportXml } from '../../src/page/xml-export.js';
import { scratchFolder } from '../support/scratch.js';

const hasXmllint = spawnSync('xmllint', ['--version']).status === 0;

test('the DTD gives sequences, counts and required attributes', () => {
  const xml = exportXml(
    parseMarkup('<r><p id="1"><n>甲</n><t/><t/></p><p id="2" x="&quot;"><n>乙 &amp; 丙</n></p></r>', 'xml'),
  );
  for (const part of [
    '<!ELEMENT r (p+)>',
    '<!ELEMENT p (n, t*)>',
    '<!ELEMENT t EMPTY>',
    'p id CDATA #REQUIRED',
    'p x CDATA #IMPLIED',
  ]) {
    expect(xml).toContain(part);
  }
  expect(xml).toContain('<p id="2" x="&quot;"><n>乙 &amp; 丙</n></p>');
});

test('external entities are not loaded', () => {
  const file = join(scratchFolder(), 'secret.txt');
  writeFileSync(file, 'hidden words');
  const xml = exportXml(parseMarkup(`<!DOCTYPE r [<!ENTITY e SYSTEM "${pathToFileURL(file)}">]><r>&e;</r>`, 'xml'));
  expect(xml).toContain('<r>&amp;e;</r>');
  expect(xml).not.toMatch(/hidden words|ENTITY/);
});

test.skipIf(!hasXmllint)('xmllint accepts the export of any tag soup', () => {
  const pieces = [
    ...[
      '<p>',
      '</p>',
      '<br>',
      '<o:p>',
      '<td a=1 1b="<" @c :d xml:id="x y" xml:space="no">',
      '<a"b>',
      '<table>',
      '</table>',
      '<1>',
    ],
    ...[
      '<x:y xmlns:x="urn:x" x:z="1" xmlns="http://e.example/">',
      '</x:y>',
      '<q xmlns:x="">',
      '<script>a<b]]></script>',
    ],
    ...['文', ' ', '\r\n', '\u0001', '&#0;', '\ud800', '&nbsp;', '<![CDATA[<]]>', '<!-- -- -->', '<村 名="甲">'],
  ];
  const documents = fc.sample(
    fc.tuple(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }), fc.constantFrom('html', 'xml')),
    {
      seed: 1,
      numRuns: 200,
    },
  );
  const folder = scratchFolder();
  const files = documents.map(([parts, language], at) => {
    writeFileSync(join(folder, `${at}.xml`), exportXml(parseMarkup(parts.join(''), language)));
    return `${at}.xml`;
  });
  const { status, stderr } = spawnSync('xmllint', ['--valid', '--noout', ...files], { cwd: folder, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
