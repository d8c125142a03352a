import { Download, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EXPORT_FORMATS, type ExportFormat } from '../../src/gazetteer/export/formats.js';
import type { ExportResult } from '../../src/server/schemas/files.js';
import { startJob, useJob } from '../api/jobs.js';
import { common } from '../i18n/common.js';
import { counted, formatCount } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { datumLabels, typeLabels } from '../i18n/vocabulary.js';
import { Dialog } from '../ui/Dialog.js';
import { Check, Field, Form } from '../ui/Form.js';
import { JobStatus } from '../ui/JobStatus.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { Select } from '../ui/Select.js';
import { useUrlState } from '../ui/url-state.js';

const FORMAT_NAMES: Readonly<Record<ExportFormat, string>> = {
  xlsx: 'Excel (.xlsx)',
  csv: 'CSV',
  geojson: 'GeoJSON',
  shapefile: 'Shapefile (.zip)',
  geopackage: 'GeoPackage',
  kml: 'KML',
  geonames: 'GeoNames',
  'linked-places': 'Linked Places',
};

const text = defineMessages({
  title: ['Export places', '导出地名'],
  format: ['Format', '格式'],
  datum: ['Datum', '坐标系'],
  everywhere: ['Everywhere', '全部地区'],
  withStarter: ['With the starter divisions', '包含初始政区数据'],
  export: ['Export', '导出'],
  exporting: ['Writing the file…', '正在生成文件…'],
  download: [
    (count: number) => `Download ${counted(count, 'place')}`,
    (count: number) => `下载（共 ${formatCount(count)} 条地名）`,
  ],
});

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [state, update] = useUrlState();
  const job = useJob<ExportResult>(state.job).data;
  const [options, setOptions] = useState({
    format: 'xlsx' as ExportFormat,
    datum: 'wgs84',
    withinId: Number(state.withinId) || null,
    type: state.type ?? '',
    withoutStarter: true,
  });
  const change = (changed: Partial<typeof options>): void => {
    setOptions({ ...options, ...changed });
    update({ job: null });
  };
  const { format, withinId, type, withoutStarter } = options;
  const { anyDatum } = EXPORT_FORMATS[format];
  const datum = anyDatum ? options.datum : 'wgs84';
  const start = async (): Promise<void> => {
    const chosen = { format, datum, withinId: withinId ?? undefined, types: type ? [type] : undefined, withoutStarter };
    update({ job: await startJob('/api/jobs/export', chosen) });
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      <Form submitLabel={text.export} canSubmit={job?.status !== 'running'} onSubmit={start} onCancel={onClose}>
        <div className="row top">
          <Field label={text.format}>
            <Select
              options={FORMAT_NAMES}
              value={format}
              onChange={(chosen) => change({ format: chosen as ExportFormat })}
            />
          </Field>
          <Field label={text.datum}>
            <Select
              options={anyDatum ? datumLabels : { wgs84: datumLabels.wgs84 }}
              value={datum}
              onChange={(chosen) => change({ datum: chosen })}
            />
          </Field>
        </div>
        <Field label={common.region}>
          <PlacePicker label={text.everywhere} placeId={withinId} onChange={(chosen) => change({ withinId: chosen })} />
        </Field>
        <Field label={common.type}>
          <Select
            none={common.anyType}
            options={typeLabels}
            value={type}
            onChange={(chosen) => change({ type: chosen })}
          />
        </Field>
        <Check
          label={text.withStarter}
          checked={!withoutStarter}
          onChange={(checked) => change({ withoutStarter: !checked })}
        />
        {job && <JobStatus job={job} doing={text.exporting} />}
        {job?.result?.warnings.map((warning) => (
          <p key={warning} className="note warning">
            <Info size={16} />
            {warning}
          </p>
        ))}
        {job?.result && (
          <a className="note accent" href={`/api/jobs/${job.id}/file`} download>
            <Download size={16} />
            <strong className="grow">{text.download(job.result.count)}</strong>
            {job.result.fileName}
          </a>
        )}
      </Form>
    </Dialog>
  );
}
