import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../src/domain/errors.js';
import { ApiFailure } from '../api/client.js';
import { common, failureLabels } from '../i18n/common.js';
import { serverMessage } from '../i18n/server-messages.js';
import { Button } from './Button.js';

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" size={16} />;
}

export function Loading(): ReactNode {
  return (
    <div className="state loading" role="status">
      <Spinner />
      {common.loading}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  advice: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, advice, children }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <Icon size={30} strokeWidth={1.4} />
      <h2>{title}</h2>
      <p>{advice}</p>
      {children && <div className="row wrap">{children}</div>}
    </div>
  );
}

/** A heading in the viewer's language, and the server's own words. */
export function describeFailure(error: unknown): { title: string; detail: string } {
  return {
    title: failureLabels[error instanceof ApiFailure ? error.code : 'internal'],
    detail: serverMessage(messageOf(error)),
  };
}

export function FailureNote({ error }: { error: unknown }): ReactNode {
  const { title, detail } = describeFailure(error);
  return (
    <div className="note danger" role="alert">
      <CircleAlert size={16} />
      <div>
        <strong>{title}</strong>
        {detail && <p>{detail}</p>}
      </div>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows a reply, or that it is on its way, or why it did not come. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.error) {
    const { title, detail } = describeFailure(query.error);
    return (
      <Empty icon={CircleAlert} title={title} advice={detail}>
        <Button onClick={() => query.refetch()}>{common.retry}</Button>
      </Empty>
    );
  }
  return query.data === undefined ? <Loading /> : children(query.data);
}
