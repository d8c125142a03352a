import { preferences } from '../shell/preferences.js';

/** The messages that reviewers meet in their daily work. */
const IN_CHINESE: readonly [RegExp, string][] = [
  [/^Candidate \d+ \((.*)\) has changed since you saw it\..*/, '“$1”在您查看之后有了变化，请看过最新内容后再决定。'],
  [/^Candidate \d+ \((.*)\) was already accepted by (.*?)\. To .*/, '“$1”已被 $2 采纳。'],
  [/^Candidate \d+ \((.*)\) was already rejected by (.*?)\. To .*/, '“$1”已被 $2 驳回。'],
  [/^Candidate \d+ \((.*)\) may mean place .*/, '“$1”有多处同名地点，请用“并入”指明是哪一处。'],
  [/^Candidate \d+ \((.*)\) is only put forward .*/, '“$1”尚在公示，不能批量采纳，请单独处理。'],
  [/^Candidate \d+ \((.*)\) is older than .*/, '“$1”的信息比地名库中的记录更旧，请驳回，或直接修改该地名。'],
  [/^Candidate \d+ \(.*\) would be a second (.*) there\..*/, '该政区内已有“$1”，请改用“并入”。'],
  [/^The .* of (.*) \(\d+\) is your own\..*/, '这会覆盖“$1”的自有数据，不能批量处理，请单独决定。'],
  [
    /^Batch \d+ cannot be undone: batch \d+ changed (.*) \(\d+\) afterwards.*/,
    '“$1”此后又被修改过，请先撤销后来的修改。',
  ],
  [/^(.*) is there already, with the id (\d+)\..*/, '该政区内已有“$1”（编号 $2）。如确为另一处，请勾选同名选项。'],
  [/^(.*) is in the gazetteer already\..*/, '地名库中已有“$1”。'],
  [/^"(.*)" is not on that page\..*/, '网页中没有“$1”，请按网页原文标记。'],
  [/^That changes nothing\..*/, '没有作任何修改。'],
  [/^The query is empty\..*/, '请输入地名，例如“莫高窟”或“莫高窟+东南”。'],
  [/^"(.*)" is a spatial term\..*/, '“$1”是空间关系词，请在它前面写上地名。'],
  [/^"(.*)" is not a known spatial term\..*/, '无法识别空间关系词“$1”，请改用“东南”“附近”“毗邻”等。'],
  [
    /^(.*)\. Try again later, or give another --provider.*/,
    '搜索失败，请稍后重试，或在启动服务时用 --provider 或 --start-url 换一个检索来源。原因：$1',
  ],
  [/^url: give an http or https URL\./, '请输入以 http:// 或 https:// 开头的网址。'],
  [/^.* has no column of names\..* Its header is: (.*)/, '没有找到名称列，请在“名称列的表头”中填写。文件的表头是：$1'],
  [/^it has no name$/, '缺少名称'],
  [/^the latitude (.*) is over 90°.*/, '纬度 $1 超过 90°，经度和纬度可能写反了'],
  [/^the \w+ "(.*)" is not an angle in degrees$/, '“$1”不是经纬度'],
  [/^(?:line|row) (\d+)$/, '第 $1 行'],
  [/^pages that are due$/, '到期复查的网页'],
  [/^the whole gazetteer$/, '整个地名库'],
  [/^the archive$/, '网页存档'],
  [/^No contact is set.*/, '尚未设置联系方式，网站管理者无法联系到您。设置方法：toposcout init --contact 邮箱'],
  [/^The server no longer remembers that job\..*/, '服务已重启，或该任务已过期，请重新提交。'],
];

/** The server speaks English. A message without a Chinese wording here is shown as it came. */
export function serverMessage(message: string): string {
  const [pattern, wording] = IN_CHINESE.find(([known]) => known.test(message)) ?? [];
  return preferences().language === 'zh' && pattern && wording ? message.replace(pattern, wording) : message;
}
