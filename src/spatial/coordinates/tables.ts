import { type PageNode, type PageTree, TEXT, textOf } from '../../page/tree.js';
import { foldText } from '../../text/fold.js';
import { parseAngleCell } from './degrees.js';
import { type DatumClue, type FoundPoint, type Pair, pairOf, parsePairCell } from './found-point.js';
import { datumNamedIn } from './keys.js';

/** What reading the tables tells the reader of prose. */
export interface TableCells {
  /** The cells whose points have been read. */
  taken: Set<PageNode>;
  /** The name in its row, for each cell of a coordinate column that holds more than one plain point. */
  rowNames: Map<PageNode, string>;
}

interface Columns {
  /** Three columns each where degrees, minutes and seconds stand apart. */
  lon: number[];
  lat: number[];
  /** One column that holds both. */
  pair: number | null;
  name: number | null;
  headers: readonly string[];
}

const LON_HEADER = /(?<!纬)经度|[东西]经|^(?:longitude|lng|long?)\b/i;
const LAT_HEADER = /(?<!经)纬度|[南北]纬|^(?:latitude|lat)\b/i;
const PAIR_HEADER = /经纬度|经度.?纬度|纬度.?经度|坐标|座标|coordinates/i;
/** These name something that an entry belongs to or has, and not the entry. */
const OTHER_NAME =
  /(?:^所[在属].*|^(?:省|市|县|区|[区市]县|县区|地市|城市|镇|乡|乡镇|街道)|类别|类型|英文|外文|拼音|曾用|原|别|姓|签|(?:管理|责任|主管|建设|申报)单位|部门|文件|产品|商品|用户)名称?$/;
/** Best first. */
const NAME_HEADERS: readonly ((header: string) => boolean)[] = [
  (header) => /^(?:标准)?(?:地名|名称|name)$/i.test(header),
  (header) => /名称?$/.test(header) && !OTHER_NAME.test(header),
  (header) => /^(?:景点|景区|站点|台站|地点|点位|学校|酒店|门店|山峰|村庄|自然村|行政村)$/.test(header),
];
const MAX_HEADER_ROWS = 5;
const MAX_HEADER_LENGTH = 30;
const MAX_COLUMNS = 100;
/** A cell with more nodes lays out a page, and holds no single value. */
const MAX_CELL_NODES = 30;

/** Whether a folded header, such as 景区名称, stands over the names of a table's entries. */
export function isNameHeader(header: string): boolean {
  return header.endsWith('名称') && /^\p{Script=Han}{2,10}$/u.test(header) && !OTHER_NAME.test(header);
}

/** The points in the rows of a table whose headers name longitude and latitude. */
export function pointsInTable(tree: PageTree, table: PageNode, { taken, rowNames }: TableCells): FoundPoint[] {
  const points: FoundPoint[] = [];
  const textIn = (cell: PageNode | undefined): string =>
    cell === undefined || cell.end - cell.start > MAX_CELL_NODES ? '' : textOf(tree, cell);
  let columns: Columns | null = null;
  let rowsRead = 0;
  let datum: DatumClue | undefined;
  for (const { row, cells } of gridOf(table)) {
    const pair = columns && pairIn(columns, (column) => textIn(cells[column]));
    const name = columns?.name == null ? '' : textIn(cells[columns.name]);
    if (columns && !pair && name !== '')
      rowNames.set(cells[columns.pair ?? Math.min(columns.lon[0], columns.lat[0])], name);
    if (columns && pair) {
      const read = (columns.pair === null ? [...columns.lon, ...columns.lat] : [columns.pair]).map((at) => cells[at]);
      for (const cell of read) taken.add(cell);

      points.push({
        ...pair,
        form: 'table',
        node: read[0] ?? row,
        quote: read.map(textIn).join(' '),
        datum,
        name: name || undefined,
      });
    } else if (points.length === 0) {
      if (++rowsRead > MAX_HEADER_ROWS && columns === null) break;
      const headers = cells.map((cell) => foldText(textIn(cell)));
      const found = columnsOf(headers);
      if (found === null) continue;
      columns = found;
      const caption = table.children.find(({ tag }) => tag === 'caption');
      datum = datumNamedIn(headers[found.pair ?? found.lon[0]]) ?? datum ?? datumNamedIn(foldText(textIn(caption)));
    }
  }
  return points;
}

function columnsOf(cells: readonly string[]): Columns | null {
  const headers = cells.map((text) =>
    text.length > MAX_HEADER_LENGTH || /\d[°度.]/.test(text) ? '' : text.replaceAll(' ', ''),
  );
  const runOf = (header: RegExp): number[] => {
    const first = headers.findIndex((text) => header.test(text) && !/经度.?纬度|纬度.?经度/.test(text));
    return first < 0 ? [] : [first, first + 1, first + 2].filter((at) => headers[at] === headers[first]);
  };
  const [lon, lat] = [runOf(LON_HEADER), runOf(LAT_HEADER)];
  const hasHalves = lon.length > 0 && lat.length > 0;
  const pair = headers.findIndex((text) => PAIR_HEADER.test(text));
  if (!hasHalves && pair < 0) return null;
  const name = NAME_HEADERS.map((isName) => headers.findLastIndex(isName)).find((at) => at >= 0);
  return { lon, lat, pair: hasHalves ? null : pair, name: name ?? null, headers };
}

function pairIn({ lon, lat, pair, headers }: Columns, textAt: (column: number) => string): Pair | null {
  if (pair !== null) return parsePairCell(textAt(pair));
  const angleIn = (columns: readonly number[]): ReturnType<typeof parseAngleCell> => {
    const angle = parseAngleCell(columns.map(textAt).join(' '));
    const isNegated =
      angle !== null && angle.axis === null && angle.degrees > 0 && /西经|南纬/.test(headers[columns[0]]);
    return isNegated ? { ...angle, degrees: -angle.degrees } : angle;
  };
  return pairOf(angleIn(lon), angleIn(lat));
}

/** Each row's cells by column. A cell that spans rows or columns stands in all of them. */
function* gridOf(table: PageNode): Generator<{ row: PageNode; cells: PageNode[] }> {
  const spanning: { cell: PageNode; rowsLeft: number }[] = [];
  for (const row of table.children.flatMap((child) => (child.tag === 'tr' ? child : child.children))) {
    if (row.tag !== 'tr') continue;
    const cells: PageNode[] = [];
    const carryDown = (): void => {
      for (let above = spanning[cells.length]; above?.rowsLeft > 0; above = spanning[cells.length]) {
        above.rowsLeft--;
        cells.push(above.cell);
      }
    };
    for (const cell of row.children) {
      if (cell.tag === TEXT) continue;
      carryDown();
      const { colspan, rowspan } = cell.attributes;
      for (let left = Number(colspan) || 1; left > 0 && cells.length < MAX_COLUMNS; left--) {
        if (rowspan !== undefined) spanning[cells.length] = { cell, rowsLeft: Number(rowspan) - 1 };
        cells.push(cell);
      }
    }
    carryDown();
    yield { row, cells };
  }
}
