import type { ReactNode } from 'react';
import type { HistoryEntry } from '../../src/server/schemas/history.js';
import type { PlaceSource } from '../../src/server/schemas/place.js';
import { formatTime } from '../i18n/format.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { levelLabels, typeLabels } from '../i18n/vocabulary.js';
import { Badge, SourceLink } from '../ui/text.js';

const batchLabels = defineMessages({
  starter: ['Starter data', '初始数据'],
  import: ['Import', '导入'],
  decision: ['Review', '审核采纳'],
  edit: ['Edit', '手工修改'],
  undo: ['Undo', '撤销'],
});

const fieldLabels = defineMessages({
  place: ['Record', '记录'],
  name: ['Name', '名称'],
  names: ['Other name', '其他名称'],
  type: ['Type', '类别'],
  level: ['Level', '级别'],
  code: ['Code', '区划代码'],
  parentId: ['Within', '所属政区'],
  location: ['Position', '位置'],
  relations: ['Relation', '空间关系'],
  externalIds: ['External id', '外部编号'],
  columns: ['Own columns', '自定义字段'],
  internal: ['Internal', '内部地名'],
  validFrom: ['Exists since', '设立时间'],
  validTo: ['Abolished', '撤销时间'],
  mergedInto: ['Merged into', '并入'],
});

const text = defineMessages({
  undone: ['undone', '已撤销'],
  true: ['yes', '是'],
  false: ['no', '否'],
  created: ['Added', '新增'],
  removed: ['Removed', '删除'],
});

export function BatchLine({ batch: { kind, actor, recordedAt, undoneBy } }: Pick<HistoryEntry, 'batch'>): ReactNode {
  return (
    <small className="row">
      <Badge tone={kind === 'decision' ? 'accent' : kind === 'edit' ? 'info' : undefined}>
        {labelOf(batchLabels, kind)}
      </Badge>
      {kind !== 'starter' && `${actor} · `}
      {formatTime(recordedAt)}
      {undoneBy !== null && <Badge tone="warning">{text.undone}</Badge>}
    </small>
  );
}

export function Changes({ changes }: Pick<HistoryEntry, 'changes'>): ReactNode {
  return (
    <ul>
      {changes.map(({ field, before, after, description }) => {
        const words =
          field === 'type' ? typeLabels : field === 'level' ? levelLabels : field === 'internal' ? text : {};
        const label = field === 'place' ? (after === null ? text.removed : text.created) : labelOf(fieldLabels, field);
        return (
          <li key={description}>
            <span className="muted">{label} </span>
            {before !== null && <del>{labelOf(words, before)}</del>}
            {before !== null && after !== null && ' → '}
            {after !== null && labelOf(words, after)}
          </li>
        );
      })}
    </ul>
  );
}

export function Sources({ sources }: { sources: readonly PlaceSource[] }): ReactNode {
  return sources.map(({ source, sentence, licence }) => (
    <figure key={`${source} ${sentence}`} className="citation">
      {sentence && <blockquote lang="zh">{sentence}</blockquote>}
      <figcaption>
        <small>
          <SourceLink url={source} />
          {licence && ` · ${licence}`}
        </small>
      </figcaption>
    </figure>
  ));
}
