import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ImportReport } from '../../src/server/schemas/files.js';
import { urlOf } from '../api/client.js';
import { startJob, useJob } from '../api/jobs.js';
import { defineMessages } from '../i18n/messages.js';
import { serverMessage } from '../i18n/server-messages.js';
import { datumLabels } from '../i18n/vocabulary.js';
import { signature } from '../shell/preferences.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Figures } from '../ui/Figures.js';
import { Check, Field, Form } from '../ui/Form.js';
import { JobStatus } from '../ui/JobStatus.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { Select } from '../ui/Select.js';
import { useUrlState } from '../ui/url-state.js';
import { undoBatch } from './undo.js';

const text = defineMessages({
  title: ['Import places', '导入地名'],
  file: ['File', '文件'],
  formats: [
    'Excel, CSV, GeoJSON, zipped Shapefile, GeoPackage, KML, GPX, OSM or GeoNames',
    '支持 Excel、CSV、GeoJSON、Shapefile 压缩包、GeoPackage、KML、GPX、OSM 和 GeoNames',
  ],
  datum: ['Datum, unless the file says', '坐标系（文件未注明时）'],
  within: ['Division that the file is about', '文件所属政区'],
  optional: ['Optional', '可不填'],
  nameColumn: ['Header of the names', '名称列的表头'],
  detected: ['Detected', '自动识别'],
  standard: ['The names are approved standard names', '这些名称是经批准的标准地名'],
  check: ['Check the file', '检查文件'],
  import: ['Import', '确认导入'],
  importGood: ['Import, without the bad rows', '跳过错误行并导入'],
  done: ['Done', '完成'],
  reading: ['Reading the file…', '正在读取文件…'],
  checked: [
    'Nothing has been changed yet. This is what an import would do.',
    '尚未写入任何数据，以下为导入后的预计结果。',
  ],
  imported: ['Imported.', '导入完成。'],
  undo: ['Undo the import', '撤销本次导入'],
  created: ['New', '新增'],
  updated: ['Updated', '更新'],
  unchanged: ['Unchanged', '未变'],
  bad: ['Bad rows', '错误行'],
});

const SHOWN_ROWS = 20;

/** A file is always checked first; only then does the button import it. */
export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [state, update] = useUrlState();
  const job = useJob<ImportReport>(state.job).data;
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState({
    datum: 'wgs84',
    withinId: null as number | null,
    nameColumn: '',
    standard: false,
  });
  const change = (changed: Partial<typeof options>): void => {
    setOptions({ ...options, ...changed });
    update({ job: null });
  };
  const report = job?.result;
  const isDone = report?.dryRun === false;
  const isFruitless = report && report.created + report.updated === 0;
  const submit = async (): Promise<void> => {
    if (isDone || file === undefined) return onClose();
    const stage = report ? { skipBad: report.bad > 0 } : { dryRun: true };
    update({
      job: await startJob(
        urlOf('/api/jobs/import', { fileName: file.name, ...options, ...stage, ...signature() }),
        file,
      ),
    });
  };
  const label = !report ? text.check : isDone ? text.done : report.bad > 0 ? text.importGood : text.import;
  return (
    <Dialog title={text.title} size="wide" onClose={onClose}>
      <Form
        submitLabel={label}
        canSubmit={isDone || (file !== undefined && job?.status !== 'running' && !isFruitless)}
        onSubmit={submit}
        onCancel={onClose}
      >
        <Field label={text.file} hint={text.formats}>
          <input
            type="file"
            onChange={(event) => {
              setFile(event.target.files?.[0]);
              change({});
            }}
          />
        </Field>
        <div className="row top">
          <Field label={text.datum}>
            <Select options={datumLabels} value={options.datum} onChange={(datum) => change({ datum })} />
          </Field>
          <Field label={text.within}>
            <PlacePicker
              label={text.optional}
              placeId={options.withinId}
              onChange={(withinId) => change({ withinId })}
            />
          </Field>
          <Field label={text.nameColumn}>
            <input
              placeholder={text.detected}
              value={options.nameColumn}
              onChange={(event) => change({ nameColumn: event.target.value })}
            />
          </Field>
        </div>
        <Check label={text.standard} checked={options.standard} onChange={(standard) => change({ standard })} />
        {job && <JobStatus job={job} doing={text.reading} />}
        {report && <Report report={report} onUndo={onClose} />}
      </Form>
    </Dialog>
  );
}

function Report({ report, onUndo }: { report: ImportReport; onUndo: () => void }): ReactNode {
  const { dryRun, batchId, badRows, warnings, changes } = report;
  const undo = (id: number): void => {
    undoBatch(id);
    onUndo();
  };
  return (
    <>
      <div className={`note centred ${dryRun ? 'info' : 'accent'}`} role="status">
        {dryRun ? <Info size={16} /> : <CircleCheck size={16} />}
        <span className="grow">{dryRun ? text.checked : text.imported}</span>
        {batchId !== null && <Button onClick={() => undo(batchId)}>{text.undo}</Button>}
      </div>
      <Figures
        figures={(['created', 'updated', 'unchanged', 'bad'] as const).map((count) => [text[count], report[count]])}
      />
      {changes.length > 0 && (
        <small className="clip">
          {changes
            .slice(0, SHOWN_ROWS)
            .map(({ name }) => name)
            .join('、')}
        </small>
      )}
      {badRows.length > 0 && (
        <div className="note danger">
          <CircleAlert size={16} />
          <ul>
            {badRows.slice(0, SHOWN_ROWS).map(({ where, cause }) => (
              <li key={where}>
                {serverMessage(where)}: {serverMessage(cause)}
              </li>
            ))}
          </ul>
        </div>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="note warning">
          <Info size={16} />
          {warning}
        </p>
      ))}
    </>
  );
}
