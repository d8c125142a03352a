import type { ReactNode } from 'react';
import type { PageReading, RulePreview } from '../../src/server/schemas/rule.js';
import { counted } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { readableUrl, Section } from '../ui/text.js';

const text = defineMessages({
  here: ['On this page', '本页结果'],
  siblings: ['On similar pages', '同类网页上的结果'],
  records: [(count: number) => counted(count, 'record'), (count: number) => `${count} 条记录`],
  noSiblings: ['The archive has no other page of this site yet.', '存档中还没有该站点的其他网页。'],
  unfit: ['Another layout: nothing is read from it.', '版式不同，未读取任何内容。'],
  correct: ['Correct here', '在此页纠正'],
  next: ['Next page', '下一页'],
  file: ['The rule’s file', '规则文件'],
});

export function Preview({ preview, onOpen }: { preview: RulePreview; onOpen: (contentId: number) => void }): ReactNode {
  const { fields: keys, sample, siblings, file } = preview;
  return (
    <>
      <Section title={text.here} aside={<small>{text.records(sample.total)}</small>}>
        <div className="sample-records">
          <Records keys={keys} reading={sample} />
        </div>
        {sample.nextUrls.map((url) => (
          <small key={url} className="clip">
            {text.next} → {readableUrl(url)}
          </small>
        ))}
      </Section>
      <Section title={text.siblings}>
        {siblings.length === 0 && <small>{text.noSiblings}</small>}
        {siblings.map((sibling) => (
          <div key={sibling.contentId} className="card">
            <small className="row">
              <span className="grow clip" title={sibling.url}>
                {sibling.title || readableUrl(sibling.url)}
              </span>
              {text.records(sibling.total)}
              <button type="button" className="link" onClick={() => onOpen(sibling.contentId)}>
                {text.correct}
              </button>
            </small>
            <Records keys={keys} reading={sibling} />
          </div>
        ))}
      </Section>
      <details>
        <summary>{text.file}</summary>
        <pre className="rule-file">{file}</pre>
      </details>
    </>
  );
}

function Records({ keys, reading: { rows, problem } }: { keys: readonly string[]; reading: PageReading }): ReactNode {
  if (problem !== null) return <small title={problem}>{text.unfit}</small>;
  return (
    <table className="records">
      <thead>
        <tr>
          {keys.map((key) => (
            <th key={key}>{key}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([number, row]) => (
          <tr key={number}>
            {keys.map((key, at) => (
              <td key={key} className="clip" title={row[at] ?? undefined}>
                {row[at] ?? <span className="muted">—</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
