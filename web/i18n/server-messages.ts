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
  [/^No contact is set.*/, '尚未设置联系方式，网站管理者无法联系到您。设置方法：toposcout init --contact 邮箱'],
  [/^The server no longer remembers that job\..*/, '服务已重启，或该任务已过期，请重新提交。'],
];

/** The server speaks English. A message without a Chinese wording here is shown as it came. */
export function serverMessage(message: string): string {
  const [pattern, wording] = IN_CHINESE.find(([known]) => known.test(message)) ?? [];
  return preferences().language === 'zh' && pattern && wording ? message.replace(pattern, wording) : message;
}
