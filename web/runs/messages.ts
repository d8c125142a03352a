import { defineMessages } from '../i18n/messages.js';

export const runKindLabels = defineMessages({
  query: ['Query', '查询'],
  maintenance: ['Maintenance', '巡查'],
  ingest: ['Ingest', '读入网页'],
  discover: ['Data sets', '发现数据集'],
});

export const runStatusLabels = defineMessages({
  running: ['Running', '运行中'],
  finished: ['Finished', '已完成'],
  stopped: ['Stopped', '已停止'],
  failed: ['Failed', '失败'],
  killed: ['Interrupted', '意外中断'],
});

export const pageOutcomeLabels = defineMessages({
  kept: ['Relevant', '相关'],
  dropped: ['Not relevant', '不相关'],
  failed: ['Failed', '失败'],
  refused: ['Not allowed', '未获允许'],
  redirected: ['Redirected', '已跳转'],
});

export const pageReasonLabels = defineMessages({
  new: ['not read before', '新网页'],
  changed: ['changed', '内容有变化'],
  unchanged: ['unchanged', '内容未变'],
  archived: ['taken from the archive', '取自存档'],
  robots: ['robots.txt forbids it', 'robots.txt 禁止抓取'],
  denied: ['ruled out by --allow or --deny', '不在允许抓取的范围内'],
  trap: ['crawler trap', '疑似爬虫陷阱'],
  'private-address': ['private address', '内网地址'],
  unreachable: ['no connection', '无法连接'],
  'http-403': ['HTTP 403', '拒绝访问（403）'],
  'http-404': ['HTTP 404', '网页不存在（404）'],
  'robots-unavailable': ['robots.txt cannot be read', '无法读取 robots.txt'],
  'host-paused': ['the site asked to wait', '站点要求稍后再访问'],
  'unreadable-attachment': ['unreadable attachment', '附件无法读取'],
  timeout: ['timed out', '超时'],
  redirect: ['leads elsewhere', '转到其他网址'],
  'redirect-loop': ['redirects in a circle', '循环跳转'],
  'bad-url': ['not a valid URL', '网址无效'],
  empty: ['empty', '内容为空'],
  binary: ['not a page', '不是网页'],
  'too-large': ['too large', '文件过大'],
});

export const runText = defineMessages({
  fetched: ['Pages read', '已读网页'],
  relevant: ['Relevant', '相关网页'],
  failed: ['Failed', '抓取失败'],
  found: ['New candidates', '新发现候选'],
  review: [(count: number) => `Review ${count} in the queue`, (count: number) => `审核 ${count} 条候选`],
});
