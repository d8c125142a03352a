import { useQueries } from '@tanstack/react-query';
import { Download, FileText, MapPinned, Plus, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import type { Place } from '../../src/server/schemas/place.js';
import { queryOf, urlOf, useApi } from '../api/client.js';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { relationCaption } from '../i18n/relations.js';
import { typeLabels } from '../i18n/vocabulary.js';
import { MapView } from '../map/MapView.js';
import type { MapScene } from '../map/scene.js';
import { Button } from '../ui/Button.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { SearchBox } from '../ui/SearchBox.js';
import { Select } from '../ui/Select.js';
import { Empty, Loaded } from '../ui/states.js';
import { type UpdateUrlState, useUrlState } from '../ui/url-state.js';
import { ExportDialog } from './ExportDialog.js';
import { ImportDialog } from './ImportDialog.js';
import { PlaceDetail } from './PlaceDetail.js';
import { PlaceForm } from './PlaceForm.js';
import { PlaceList } from './PlaceList.js';
import { draftOf, type PlaceDraft } from './place-draft.js';

const text = defineMessages({
  search: ['Name, pinyin or code', '名称、拼音或区划代码'],
  add: ['Add', '新增'],
  import: ['Import', '导入'],
  export: ['Export', '导出'],
  report: ['Change report', '变更报告'],
  intro: ['Pick a place', '请选择一个地名'],
  introAdvice: [
    'Search, walk down the list, or click a point on the map. Import brings in your own table of places.',
    '可以搜索、在左侧列表中逐级浏览，或点击地图上的点。自有的地名表格可通过“导入”加入。',
  ],
});

const MAX_REFERENCES = 12;
/** How much of the map a division is shown with, as its point alone says nothing of its size. */
const VIEW_RADIUS_METRES = { province: 350_000, prefecture: 90_000, county: 30_000, township: 8_000, village: 2_000 };

export function GazetteerView(): ReactNode {
  const [state, update] = useUrlState();
  const [, navigate] = useLocation();
  const placeId = Number(useParams().id) || null;
  const place = useApi<Place>(placeId === null ? null : `/api/places/${placeId}`);
  const [anyEditing, setEditing] = useState<{ at: number | null; place: Place | null; draft: PlaceDraft } | null>(null);
  const editing = anyEditing?.at === placeId ? anyEditing : null;
  const edit = (edited: Place | null): void => setEditing({ at: placeId, place: edited, draft: draftOf(edited) });
  const hrefOf = (id: number): string => urlOf(`/gazetteer/${id}`, state);
  const open = (id: number): void => navigate(hrefOf(id));
  const filter: UpdateUrlState = (changes) => update({ ...changes, offset: null });
  const scene = usePlaceScene(place.data, editing?.draft);
  return (
    <>
      <div className="toolbar">
        <SearchBox label={text.search} value={state.search} onSearch={(search) => filter({ search })} />
        <PlacePicker
          label={common.region}
          placeId={Number(state.withinId) || null}
          onChange={(withinId) => filter({ withinId })}
        />
        <Select
          label={common.type}
          none={common.anyType}
          options={typeLabels}
          value={state.type}
          onChange={(type) => filter({ type })}
        />
        <span className="grow" />
        <Button icon={Plus} onClick={() => edit(null)}>
          {text.add}
        </Button>
        <Button icon={Upload} onClick={() => update({ dialog: 'import' })}>
          {text.import}
        </Button>
        <Button icon={Download} onClick={() => update({ dialog: 'export' })}>
          {text.export}
        </Button>
        <Link className="button" href="/gazetteer/report">
          <FileText size={15} />
          {text.report}
        </Link>
      </div>
      <div className="panes list-detail-map">
        <PlaceList currentId={placeId} hrefOf={hrefOf} onOpen={open} />
        <div className="pane">
          {editing ? (
            <PlaceForm
              key={editing.place?.id}
              {...editing}
              onChange={(draft) => setEditing({ ...editing, draft })}
              onDone={(id) => {
                setEditing(null);
                if (id !== null && id !== placeId) open(id);
              }}
            />
          ) : placeId === null ? (
            <Empty icon={MapPinned} title={text.intro} advice={text.introAdvice} />
          ) : (
            <Loaded query={place}>
              {(loaded) => <PlaceDetail key={loaded.id} place={loaded} onEdit={() => edit(loaded)} />}
            </Loaded>
          )}
        </div>
        <MapView
          scene={place.isLoading ? null : scene}
          onMove={editing ? (position) => setEditing({ ...editing, draft: { ...editing.draft, position } }) : undefined}
          onPickPlace={editing ? undefined : open}
        />
      </div>
      {state.dialog === 'import' && <ImportDialog onClose={() => update({ dialog: null, job: null })} />}
      {state.dialog === 'export' && <ExportDialog onClose={() => update({ dialog: null, job: null })} />}
    </>
  );
}

/** The place with the places that its relations refer to; while a form is open, the form's pin. */
function usePlaceScene(place: Place | undefined, draft: PlaceDraft | undefined): MapScene {
  const relations = (place?.relations ?? []).filter(({ referenceId }) => referenceId !== null).slice(0, MAX_REFERENCES);
  const referenceIds = [...new Set(relations.map(({ referenceId }) => referenceId))];
  const loaded = useQueries({ queries: referenceIds.map((id) => queryOf<Place>(`/api/places/${id}`)) });
  const parentId = (draft ?? place)?.parentId;
  const parent = useApi<Place>(parentId ? `/api/places/${parentId}` : null).data;
  const references = loaded.flatMap(({ data }, at) => {
    const relation = relations.find(({ referenceId }) => referenceId === referenceIds[at]);
    return data?.location && relation
      ? [{ ...data.location, name: data.name, caption: relationCaption(relation) }]
      : [];
  });
  const position = draft ? draft.position : place?.location;
  const framing = position ? (place?.level ? place : undefined) : parent;
  return {
    key: [place?.id, references.length, draft ? parent?.id : framing?.id].join(),
    subject: position && { ...position, name: (draft ?? place)?.name ?? '' },
    region: draft ? null : place?.location?.geometry,
    references: draft ? [] : references,
    surroundings: framing?.location && {
      ...framing.location,
      radiusMetres: VIEW_RADIUS_METRES[framing.level ?? 'village'],
    },
  };
}
