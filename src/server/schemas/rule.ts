import { z } from 'zod';
import { FIELD_ROLES } from '../../rules/roles.js';
import { DatumName, Id, ShortText } from './common.js';

const MAX_SAMPLES = 20;
const MAX_MARKS = 400;

const Mark = z.strictObject({
  key: ShortText.describe('`villages.name` is the field `name` of the nested list `villages`'),
  node: z.int().min(0).optional(),
  value: z.string().nullable().optional().describe('Part of the node’s text; null says that the page lacks the field'),
});

export const Lesson = z
  .strictObject({
    samples: z
      .array(z.strictObject({ contentId: Id, marks: z.array(Mark).max(MAX_MARKS) }))
      .min(1)
      .max(MAX_SAMPLES),
    list: z.boolean().optional().describe('Whether a page holds many records; by default, told from the marks'),
    roles: z.record(z.string(), z.enum(FIELD_ROLES).nullable()).optional(),
    datum: DatumName.optional(),
    next: z
      .strictObject({ node: z.int().min(0) })
      .optional()
      .describe('The link to the next page, on the last sample'),
    replace: z.boolean().optional().describe('Start afresh, rather than refine the rule of that name'),
  })
  .meta({ id: 'Lesson' });
export type Lesson = z.infer<typeof Lesson>;

const PageReading = z.object({
  contentId: z.int(),
  url: z.string(),
  title: z.string(),
  problem: z.string().nullable(),
  total: z.int(),
  rows: z.array(z.array(z.string().nullable())).describe('The first few, in the order of `fields`'),
  nextUrls: z.array(z.string()),
});
export type PageReading = z.infer<typeof PageReading>;

export const RulePreview = z
  .object({
    fields: z.array(z.string()),
    sample: PageReading.describe('The last sample'),
    nodes: z.record(z.string(), z.array(z.int())).describe('By key, the nodes of the last sample that were read'),
    siblings: z.array(PageReading),
    file: z.string().describe('The rule as its file would hold it'),
  })
  .meta({ id: 'RulePreview' });
export type RulePreview = z.infer<typeof RulePreview>;

export const RuleSummary = z
  .object({
    name: z.string(),
    pages: z.array(z.string()).describe('The URL patterns that crawls apply it to'),
    fields: z.array(z.string()),
    list: z.boolean().describe('A page holds many records'),
    samples: z.int(),
    updatedAt: z.string(),
  })
  .meta({ id: 'RuleSummary' });
export type RuleSummary = z.infer<typeof RuleSummary>;
