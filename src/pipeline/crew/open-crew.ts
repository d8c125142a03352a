import type { Run } from '../run.js';
import { openAnalysts } from './analysts.js';
import type { Crew } from './crew.js';
import { localCrew } from './local-crew.js';

export async function openCrew(run: Run): Promise<Crew> {
  const { workspace } = run;
  if (workspace.settings.queue === null) return localCrew(await openAnalysts(workspace), workspace.settings);
  const { openRemoteCrew } = await import('../queue/remote-crew.js');
  return openRemoteCrew(workspace, (text) => run.note(text));
}
