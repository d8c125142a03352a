import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../src/domain/package-files.js';

/** A folder imports only from those before it. docs/architecture.md gives the same order. */
const ORDER = [
  ...['domain', 'settings', 'text', 'db', 'net', 'page', 'relevance', 'ner', 'spatial', 'rules', 'graph', 'extract'],
  ...['gazetteer', 'archive', 'crawler', 'review', 'seeds', 'sources', 'datasets', 'pipeline', 'server', 'cli'],
  ...['library.js', 'index.js'],
];

function importsIn(folder: string) {
  const files = readdirSync(packageFile(folder), { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(tsx?|css)$/.test(file),
  );
  return files.flatMap((file) => {
    const text = readFileSync(packageFile(`${folder}/${file}`), 'utf8');
    const found = text.matchAll(/(?:from |import |import\(|require\(|resolve\(|url\)\()\s*['"]([\w@.][^'"\s]*)['"]/g);
    return [...found].map(([, target]) => ({ file: file.replaceAll('\\', '/'), target }));
  });
}

test('folders import only from those before them', () => {
  const rankOf = (path: string) => ORDER.indexOf(path.split('/')[0].replace(/\.ts$/, '.js'));
  const imports = importsIn('src').filter(({ target }) => target.startsWith('.'));
  const against = imports.filter(({ file, target }) => {
    const imported = rankOf(posix.join(posix.dirname(file), target));
    return imported < 0 || imported > rankOf(file);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(against).toEqual([]);
});

test('the source uses every dependency, and no other package', () => {
  const { dependencies } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const packages = importsIn('src').flatMap(({ target }) => /^(?!node:)(@[^/]+\/)?[\w][^/]*/.exec(target)?.[0] ?? []);
  const untyped = (name: string) => name.replace('@types/', '');
  expect([...new Set(packages)].sort()).toEqual([...new Set(Object.keys(dependencies).map(untyped))].sort());
});
