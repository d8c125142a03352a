import { defineMessages } from './messages.js';

export const common = defineMessages({
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  save: ['Save', '保存'],
  undo: ['Undo', '撤销'],
  clear: ['Clear', '清除'],
  remove: ['Remove', '移除'],
  retry: ['Try again', '重试'],
  loading: ['Loading…', '正在加载…'],
  previous: ['Previous page', '上一页'],
  next: ['Next page', '下一页'],
  range: [
    (range: string, total: string) => `${range} of ${total}`,
    (range: string, total: string) => `第 ${range} 条，共 ${total} 条`,
  ],
  name: ['Name', '名称'],
  type: ['Type', '类别'],
  parent: ['Within', '所属政区'],
  position: ['Position', '位置'],
  noPosition: ['No position', '暂无位置'],
  unknown: ['Not known', '未知'],
  region: ['Region', '地区'],
  anyType: ['Any type', '全部类别'],
  clearFilters: ['Clear filters', '清除筛选'],
  noMatchingPlace: ['No such place. Try a shorter name.', '没有匹配的地名，请换用较短的名称。'],
  untitled: ['Untitled page', '无标题网页'],
});

/** The server explains a failure in English; these say what kind it is, in either language. */
export const failureLabels = defineMessages({
  invalid: ['That cannot be used as it is', '输入有误，请修改后重试'],
  'not-found': ['Not found', '未找到，可能已被删除或合并'],
  conflict: ['It has changed meanwhile', '内容已被改动，本次操作未执行'],
  limit: ['Over a limit', '超出了限制'],
  unavailable: ['Not available now', '暂时无法完成，请按提示处理后重试'],
  unauthorised: ['Reload the page and sign in again', '请刷新页面并重新输入令牌'],
  forbidden: ['Refused', '请求被拒绝'],
  internal: ['Something went wrong', '程序出错，详情见服务端终端'],
  unreachable: [
    'The server does not answer. Check that “toposcout serve” is still running.',
    '无法连接服务，请确认 toposcout serve 仍在运行。',
  ],
});
