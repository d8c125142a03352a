import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ToposcoutError } from '../../domain/errors.js';
import { packageFile } from '../../domain/package-files.js';
import type { Settings } from '../../settings/settings.js';
import type { Job } from '../schemas/job.js';
import type { Assignment, Report, Task } from './messages.js';

const MAX_RUNNING = 4;
const MAX_REMEMBERED = 30;
const MAX_PAGES_KEPT = 2_000;
const MAX_NOTES_KEPT = 20;
/** How long a cancelled job has to stop in good order. Killing it loses nothing: its writes are transactions. */
const STOP_WAIT_MILLIS = 3_000;

interface Entry {
  job: Job;
  child: ChildProcess;
  folder: string;
  ended: Promise<unknown>;
}

/** Long work runs in processes of its own, so that reviewers never wait behind it and its crash is not the server's. */
export class Jobs {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly settings: Settings) {}

  /** `prepare` gets a folder that lasts as long as the job is remembered, for its upload or its result. */
  async start(prepare: (folder: string) => Task | Promise<Task>, own: Partial<Settings> = {}): Promise<Job> {
    const folder = mkdtempSync(join(tmpdir(), 'toposcout-job-'));
    try {
      const task = await prepare(folder);
      this.makeRoom();
      const given = Object.entries(own).filter(([, value]) => value !== undefined);
      return this.launch({ task, settings: { ...this.settings, ...Object.fromEntries(given) } }, folder);
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  get(id: string): { job: Job; folder: string } {
    return this.entryOf(id);
  }

  /** Resolves once the job has stopped. */
  async cancel(id: string): Promise<Job> {
    const { job, child, ended } = this.entryOf(id);
    if (child.connected) child.send('cancel', () => {});
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_WAIT_MILLIS);
    await ended;
    clearTimeout(timer);
    return job;
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.cancel(id)));
    for (const id of this.entries.keys()) this.forget(id);
  }

  private launch(assignment: Assignment, folder: string): Job {
    const { kind } = assignment.task;
    const nothingYet = { progress: null, notes: [], pages: [], result: null, error: null };
    const job: Job = { id: randomUUID(), kind, status: 'running', ...nothingYet };
    const child = fork(packageFile('dist/server/jobs/main.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('message', (report: Report) => record(job, report));
    const ended = new Promise((resolve) => child.on('close', resolve).on('error', resolve)).then(() => {
      const message = 'The job’s process ended unexpectedly, perhaps for lack of memory. Try again.';
      record(job, {
        end: child.killed ? { status: 'cancelled' } : { status: 'failed', error: { code: 'internal', message } },
      });
    });
    child.send(assignment);
    this.entries.set(job.id, { job, child, folder, ended });
    return job;
  }

  private makeRoom(): void {
    const done = [...this.entries.values()].filter(({ job }) => job.status !== 'running');
    if (this.entries.size - done.length >= MAX_RUNNING) {
      throw new ToposcoutError('unavailable', `${MAX_RUNNING} jobs are running already. Wait for one, or cancel it.`);
    }
    if (this.entries.size >= MAX_REMEMBERED) this.forget(done[0].job.id);
  }

  private forget(id: string): void {
    rmSync(this.entryOf(id).folder, { recursive: true, force: true, maxRetries: 3 });
    this.entries.delete(id);
  }

  private entryOf(id: string): Entry {
    const entry = this.entries.get(id);
    if (entry !== undefined) return entry;
    throw new ToposcoutError('not-found', 'The server no longer remembers that job. Start it again.');
  }
}

function record(job: Job, report: Report): void {
  if (job.status !== 'running') return;
  if ('end' in report) Object.assign(job, report.end);
  else if ('progress' in report) job.progress = report.progress;
  else if ('page' in report && job.pages.length < MAX_PAGES_KEPT) job.pages.push(report.page);
  else if ('note' in report && job.notes.length < MAX_NOTES_KEPT) job.notes.push(report.note);
}
