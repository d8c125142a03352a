import { expect, test } from 'vitest';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { starterDatabase } from '../support/workspace.js';

async function locate(args: string[], input = '') {
  const cwd = scratchFolder();
  return runCli(['--db', await starterDatabase(cwd), 'locate', ...args], { cwd, input });
}

test('answers each line in order, also those that it cannot locate', async () => {
  const lines = [
    '甘肃敦煌县城东南25公里',
    '',
    '今天天气不错',
    '朝阳区',
    '长'.repeat(10_001),
    '东经118.5°，北纬32.25°',
    '陕西省⻄安市',
  ];
  const { status, lines: answers, stderr } = await locate(['--json'], `${lines.join('\r\n')}\r\n`);
  expect(status).toBe(0);
  expect(answers.map(({ method }) => method)).toEqual(['estimated', null, null, null, null, 'stated', 'estimated']);
  expect(distanceMetres(answers[0].location, { lon: 94.81, lat: 40.04 })).toBeLessThan(
    answers[0].location.radiusMetres,
  );
  expect(answers[3].steps).toMatchObject([{ kind: 'ambiguous', choices: ['北京市朝阳区', '吉林省长春市朝阳区'] }]);
  expect(stderr).toContain('Skipped line 5');
});

test('shows people the steps', async () => {
  const { stdout } = await locate(['敦煌市东南25公里']);
  expect(stdout).toMatch(/25 km south-east of 敦煌市.*\n.*So it lies within [\d.]+ km of 94\.\d+ E, 40\.\d+ N/);
});

test('refuses an empty text', async () => {
  const { status, stderr } = await locate([' ']);
  expect(status).not.toBe(0);
  expect(stderr).toContain('The text is empty');
});
