import { Info, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Job } from '../../src/server/schemas/job.js';
import { ApiFailure, request } from '../api/client.js';
import { formatCount, formatPercent } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { serverMessage } from '../i18n/server-messages.js';
import { Button } from './Button.js';
import { FailureNote, Spinner } from './states.js';
import { toastFailure } from './toasts.js';

const text = defineMessages({
  stop: ['Stop', '停止'],
  stopped: ['Stopped. Start it again to go on.', '已停止。再次提交即可继续。'],
});

/** That a job is running, with a way to stop it; or why it ended without a result. */
export function JobStatus({ job, doing }: { job: Job<unknown>; doing: string }): ReactNode {
  const { id, status, progress, notes, error } = job;
  return (
    <>
      {status === 'running' && (
        <div className="note accent centred" role="status">
          <Spinner />
          <span className="grow">
            {doing}{' '}
            {progress && (progress.total ? formatPercent(progress.done / progress.total) : formatCount(progress.done))}
          </span>
          <Button icon={Square} onClick={() => request('DELETE', `/api/jobs/${id}`).catch(toastFailure)}>
            {text.stop}
          </Button>
        </div>
      )}
      {error && <FailureNote error={new ApiFailure(error.code, error.message)} />}
      {[...new Set([...notes.map(serverMessage), ...(status === 'cancelled' ? [text.stopped] : [])])].map((note) => (
        <p key={note} className="note warning">
          <Info size={16} />
          {note}
        </p>
      ))}
    </>
  );
}
