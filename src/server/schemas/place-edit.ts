import { z } from 'zod';
import { DatumName, Id, PlaceType, Point, Reviewer, ShortText } from './common.js';

const MAX_NAMES = 50;
const MAX_NOTE_LENGTH = 2_000;

const Names = z.array(ShortText).max(MAX_NAMES).optional();
const WorldDate = z
  .string()
  .regex(/^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/, 'give a date such as 2019, 2019-03 or 2019-03-21');

export const PlaceEdit = z
  .strictObject({
    name: ShortText.optional(),
    renamed: z.boolean().optional().describe('The old name becomes a former one, rather than having been misspelt'),
    date: WorldDate.optional().describe('When the new name or parent took effect'),
    standard: z.boolean().optional(),
    aliases: Names,
    formerNames: Names,
    removeNames: Names,
    type: PlaceType.nullable().optional(),
    code: ShortText.nullable().optional(),
    parentId: Id.nullable().optional(),
    point: Point.extend({ datum: DatumName.default('wgs84') })
      .nullable()
      .optional(),
    radiusMetres: z.number().min(0).optional(),
    internal: z.boolean().optional().describe('Never sent out as a query'),
    validTo: WorldDate.nullable().optional().describe('When it was abolished'),
    source: z
      .string()
      .trim()
      .min(1)
      .max(MAX_NOTE_LENGTH)
      .optional()
      .describe('A URL or document that the change rests on'),
    reviewer: Reviewer,
  })
  .describe('What is left out stays as it is; null clears it');
export type PlaceEdit = z.input<typeof PlaceEdit>;

export const NewPlace = PlaceEdit.extend({
  name: ShortText,
  namesake: z.boolean().optional().describe('It is another place than the one of that name under that parent'),
});

export const EditResult = z.object({ batchId: z.int(), placeId: z.int() }).meta({ id: 'EditResult' });
export type EditResult = z.infer<typeof EditResult>;
