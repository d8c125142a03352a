import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Dataset } from '../../src/server/schemas/dataset.js';
import { defineMessages } from '../i18n/messages.js';
import { Badge, Facts, SourceLink } from '../ui/text.js';

const text = defineMessages({
  keywords: ['Keywords', '关键词'],
  places: ['Covers', '覆盖地区'],
  period: ['Period', '时间范围'],
  published: ['Published', '发布日期'],
  updated: ['Updated', '更新日期'],
  licence: ['Licence', '许可'],
  downloads: ['Downloads', '下载'],
  page: ['Page', '网页'],
  archived: ['archived copy', '存档'],
  thumbnail: ['thumbnail', '缩略图'],
  file: ['file', '文件'],
});

const SHOWN_DOWNLOADS = 12;
const SHOWN_FORMATS = 3;

interface DatasetCardProps {
  dataset: Dataset;
  isOpen: boolean;
  onToggle: () => void;
}

/** A thumbnail is only linked to: showing it would be a request to an outside host. */
export function DatasetCard({ dataset, isOpen, onToggle }: DatasetCardProps): ReactNode {
  const { url, title, summary, publisher, publishedAt, updatedAt, downloads, places, thumbnail } = dataset;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isOpen) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const formats = [...new Set(downloads.flatMap(({ format }) => format ?? []))].slice(0, SHOWN_FORMATS);
  return (
    <article ref={card} className="dataset" aria-current={isOpen}>
      <h2>
        <button type="button" className="link" aria-expanded={isOpen} onClick={onToggle}>
          {title}
        </button>
      </h2>
      <small className="row">
        <span className="grow clip">
          {[publisher ?? URL.parse(url)?.hostname, updatedAt ?? publishedAt].filter(Boolean).join(' · ')}
        </span>
        {formats.map((format) => (
          <Badge key={format}>{format}</Badge>
        ))}
      </small>
      {summary && <p className={isOpen ? undefined : 'clamp'}>{summary}</p>}
      {isOpen && (
        <Facts
          rows={[
            [text.keywords, dataset.keywords.join(' · ')],
            [text.places, places.map(({ name }) => name).join(' · ')],
            [text.period, dataset.period],
            [text.published, publishedAt],
            [text.updated, updatedAt],
            [text.licence, dataset.licence],
            [
              text.downloads,
              downloads.length > 0 && (
                <span className="row wrap">
                  {downloads.slice(0, SHOWN_DOWNLOADS).map((download) => (
                    <SourceLink key={download.url} url={download.url}>
                      {download.format ?? text.file}
                    </SourceLink>
                  ))}
                </span>
              ),
            ],
            [
              text.page,
              <span key="links" className="row wrap">
                <SourceLink url={url}>{URL.parse(url)?.hostname || url}</SourceLink>
                <Link href={`/archive/${dataset.contentId}`}>{text.archived}</Link>
                {thumbnail && <SourceLink url={thumbnail}>{text.thumbnail}</SourceLink>}
              </span>,
            ],
          ]}
        />
      )}
    </article>
  );
}
