import { readdirSync } from 'node:fs';

/** A file in `speed/` or `accuracy/` exports this as its default. `dataFolder` is null for generated input. */
export type Measurement = (dataFolder: string | null, flags: string[]) => void | Promise<void>;

const [kind, ...given] = process.argv.slice(2);
const flags = given.filter((word) => word.startsWith('--'));
const words = given.filter((word) => !word.startsWith('--'));
const names = readdirSync(new URL(`./${kind}/`, import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length));
const chosen = names.includes(words[0]) ? words.splice(0, 1) : names;
const dataFolder = words[0] ?? null;

if (kind === 'speed' ? chosen === names && dataFolder !== null : dataFolder === null) {
  const usage = kind === 'speed' ? 'npm run bench -- [NAME [DIR]]' : 'npm run eval -- [NAME] DIR [--errors]';
  console.error(`Usage: ${usage}\nNames: ${names.join(', ')}`);
  process.exit(2);
}
for (const name of chosen) {
  console.log(`\n== ${name} ==`);
  const { default: measure } = (await import(`./${kind}/${name}.js`)) as { default: Measurement };
  await measure(dataFolder, flags);
}
