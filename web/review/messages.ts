import { counted } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';

export const actionLabels = defineMessages({
  accept: ['Accept', '采纳'],
  edit: ['Edit', '修改'],
  merge: ['Merge', '并入'],
  reject: ['Reject', '驳回'],
  defer: ['Defer', '暂缓'],
});

export const outcomeLabels = defineMessages({
  accept: ['Accepted', '已采纳'],
  merge: ['Merged', '已并入'],
  reject: ['Rejected', '已驳回'],
  defer: ['Deferred', '已暂缓'],
  combine: ['Combined', '已合并候选'],
  split: ['Split off', '已拆出'],
});

export const statusLabels = defineMessages({
  pending: ['To review', '待审核'],
  deferred: ['Deferred', '已暂缓'],
  'set-aside': ['Set aside', '已搁置'],
  accepted: ['Accepted', '已采纳'],
  rejected: ['Rejected', '已驳回'],
});

export const setAsideLabels = defineMessages({
  'outside-territory': ['Outside the territory', '不在维护范围内'],
  historical: ['Of the distant past', '属于历史地名'],
  outdated: ['A newer fact is known', '已有更新的记录'],
  'nothing-new': ['Already known', '没有新内容'],
});

export const reasonLabels = defineMessages({
  'not-a-place': ['Not a place', '不是地名'],
  'wrong-name': ['Wrong name', '名称有误'],
  'wrong-position': ['Wrong position', '位置有误'],
  duplicate: ['Duplicate', '重复'],
  historical: ['No longer exists', '已不存在'],
  'out-of-scope': ['Out of scope', '不在收录范围'],
  other: ['Other', '其他'],
});

export const reviewText = defineMessages({
  sites: [(count: number) => counted(count, 'site'), (count: number) => `${count} 个站点`],
  candidates: [(count: number) => counted(count, 'candidate'), (count: number) => `${count} 条候选`],
  confidence: ['Confidence', '置信度'],
  noRegion: ['Division not known', '所属政区未知'],
  note: ['Note', '备注'],
});
