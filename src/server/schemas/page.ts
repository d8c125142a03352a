import { z } from 'zod';

export const ArchivedPageInfo = z
  .object({ contentId: z.int(), url: z.string(), title: z.string(), fetchedAt: z.string() })
  .meta({ id: 'ArchivedPage' });
export type ArchivedPageInfo = z.infer<typeof ArchivedPageInfo>;

export const TreeNode = z
  .object({
    node: z.int(),
    end: z.int().describe('The number of its last descendant, or its own'),
    tag: z.string().describe('`#text` for a text'),
    id: z.string().optional(),
    class: z.string().optional(),
    text: z.string().describe('The start of the text under it'),
    isLeaf: z.boolean().describe('It holds one text at most'),
  })
  .meta({ id: 'TreeNode' });
export type TreeNode = z.infer<typeof TreeNode>;
