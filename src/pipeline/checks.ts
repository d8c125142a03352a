import { once } from 'node:events';
import { connect } from 'node:net';
import { messageOf } from '../domain/errors.js';
import type { Query } from '../domain/query.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { territoryOf } from '../review/territory.js';
import { createSearch } from '../seeds/providers/search.js';
import { createAnalyser } from './analyse-page.js';
import { NO_CONTACT } from './conclude.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

const TEST_QUERY: Query = { name: '南京', term: null, direction: null, aliases: [], qualifier: null, hintIds: [] };
const TEST_PAGE = '<p>青溪村位于南京市江宁区东南5公里。</p>';

async function check(name: string, test: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await test() };
  } catch (error) {
    return { name, status: 'failed', detail: messageOf(error) };
  }
}

/** Tries everything that a run depends on. Each provider is sent one query. */
export async function diagnose(workspace: Workspace): Promise<Check[]> {
  return [
    await check('database', () => checkDatabase(workspace)),
    await check('models', () => checkModels(workspace)),
    ...(await checkSetUp(workspace, true)),
  ];
}

/** Tries the territory and contact, and if `usesNetwork` the proxy and providers. */
export async function checkSetUp(workspace: Workspace, usesNetwork: boolean): Promise<Check[]> {
  const { db, gazetteer, settings } = workspace;
  const checks = [
    await check('territory', () => {
      const { divisionIds, types } = territoryOf(settings, gazetteer);
      const names = divisionIds
        .flatMap((id) => gazetteer.get(id) ?? [])
        .map(({ parents, name }) => parents.join('') + name);
      return [...names, ...types].join(', ') || 'none set: every place counts';
    }),
    {
      name: 'contact',
      status: settings.contact === null ? 'warning' : 'ok',
      detail: settings.contact ?? NO_CONTACT,
    } satisfies Check,
  ];
  if (!usesNetwork) return checks;
  checks.push(await check('proxy', () => checkProxies(settings.timeout)));
  try {
    for (const provider of createSearch(db, settings).providers) {
      checks.push(
        await check(
          `provider ${provider.name}`,
          async () =>
            `answers, with ${(await provider.search(TEST_QUERY, 1)).length > 0 ? 'results' : 'no result'} for ${TEST_QUERY.name}`,
        ),
      );
    }
  } catch (error) {
    checks.push({ name: 'provider', status: 'failed', detail: messageOf(error) });
  }
  return checks;
}

function checkDatabase({ db }: Workspace): string {
  const verdict = db.connection.pragma('quick_check(1)', { simple: true });
  if (verdict !== 'ok') throw new Error(`${db.path} is damaged (${verdict}). Restore it from a backup.`);
  db.write(() => {});
  return `${db.path} is sound and writable, with ${db.sql('SELECT count(*) FROM places').pluck().get()} places`;
}

function checkModels({ db, settings }: Workspace): string {
  const analyser = createAnalyser(db, { ...settings, territory: [] });
  const page = {
    url: 'file:///check.html',
    body: Buffer.from(TEST_PAGE),
    contentType: 'text/html',
    fetchedAt: new Date().toISOString(),
  };
  if (analyser.analyse({ page, query: null, parentScore: 0, wantsLinks: false }).claims.length === 0) {
    throw new Error('The models load, but find nothing in a plain sentence. Check --tagger-model.');
  }
  return `models, lexicons and site rules load (${analyser.version})`;
}

async function checkProxies(timeoutSeconds: number): Promise<string> {
  const { env } = process;
  const addresses = new Set(
    [env.http_proxy ?? env.HTTP_PROXY, env.https_proxy ?? env.HTTPS_PROXY].flatMap((address) => address || []),
  );
  const reached: string[] = [];
  for (const address of addresses) {
    const proxy = URL.parse(address);
    if (!proxy?.hostname) throw new Error('HTTP_PROXY or HTTPS_PROXY is not a URL. Write it as http://host:port.');
    const socket = connect(
      Number(proxy.port) || (proxy.protocol === 'https:' ? 443 : 80),
      proxy.hostname.replace(/^\[|\]$/g, ''),
    );
    await once(socket, 'connect', { signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)) })
      .catch((error) => {
        throw new Error(
          `The proxy ${proxy.host} cannot be reached (${messageOf(error)}). Check HTTP_PROXY and HTTPS_PROXY.`,
        );
      })
      .finally(() => socket.destroy());
    reached.push(proxy.host);
  }
  return reached.length === 0 ? 'none set' : `${reached.join(' and ')} accepts connections`;
}
