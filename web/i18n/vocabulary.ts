import { PLACE_TYPE_LABELS as CENSUS } from '../../src/domain/place.js';
import { defineMessages } from './messages.js';

export const typeLabels = defineMessages({
  sea: ['Sea area', CENSUS.sea],
  water: ['Inland water', CENSUS.water],
  landform: ['Landform', CENSUS.landform],
  division: ['Division', CENSUS.division],
  community: ['Village or residents’ committee', CENSUS.community],
  area: ['Other area', CENSUS.area],
  settlement: ['Settlement', CENSUS.settlement],
  transport: ['Transport', CENSUS.transport],
  utility: ['Utility', CENSUS.utility],
  sight: ['Sight or memorial', CENSUS.sight],
  building: ['Building', CENSUS.building],
  institution: ['Institution', CENSUS.institution],
});

export const levelLabels = defineMessages({
  province: ['Province', '省级'],
  prefecture: ['Prefecture', '地级'],
  county: ['County', '县级'],
  township: ['Township', '乡级'],
  village: ['Village', '村级'],
});

export const kindLabels = defineMessages({
  new: ['New place', '新地名'],
  location: ['Position', '位置更新'],
  name: ['Other name', '别名'],
  rename: ['Renaming', '更名'],
  merge: ['Merger', '合并'],
  split: ['Split', '析置'],
  transfer: ['Transfer', '划转'],
  abolish: ['Abolition', '撤销建制'],
});

export const nameKindLabels = defineMessages({
  main: ['Main name', '正名'],
  short: ['Short name', '简称'],
  alias: ['Other name', '别名'],
  former: ['Former name', '曾用名'],
});

export const claimKindLabels = defineMessages({
  mention: ['Name', '名称'],
  coordinate: ['Coordinate', '坐标'],
  relation: ['Relative position', '相对位置'],
  name: ['Other name', '别名'],
  change: ['Change', '变更'],
});

export const directionLabels = defineMessages({
  N: ['north', '北'],
  NE: ['north-east', '东北'],
  E: ['east', '东'],
  SE: ['south-east', '东南'],
  S: ['south', '南'],
  SW: ['south-west', '西南'],
  W: ['west', '西'],
  NW: ['north-west', '西北'],
});

export const methodLabels = defineMessages({
  given: ['given', '录入'],
  stated: ['stated by a page', '网页所载'],
  estimated: ['estimated', '推算'],
});

export const trustLabels = defineMessages({
  user: ['Your own data', '自有数据'],
  official: ['Official notice', '官方公告'],
  page: ['Web page', '网页'],
  starter: ['Starter data', '初始数据'],
  estimate: ['Estimate', '推算'],
});

export const roleLabels = defineMessages({
  target: ['target', '目标地名'],
  term: ['term', '关系词'],
  reference: ['reference', '参照地名'],
});

export const datumLabels = defineMessages({
  wgs84: ['WGS-84 / CGCS2000', 'WGS-84 / CGCS2000'],
  gcj02: ['GCJ-02 (Amap, Tencent)', 'GCJ-02（高德、腾讯）'],
  bd09: ['BD-09 (Baidu)', 'BD-09（百度）'],
});
