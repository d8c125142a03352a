import { z } from 'zod';
import { EXPORT_FORMATS, type ExportFormat } from '../../gazetteer/export/formats.js';
import { DatumName, Id, IdInUrl, PlaceType, Reviewer, ShortText } from './common.js';

/** Strict, as a misspelt `dryRun` must not import. */
export const ImportRequest = z.strictObject({
  fileName: ShortText.describe('The places are credited to it'),
  datum: DatumName.optional().describe('Of coordinates whose file does not say; by default WGS-84'),
  withinId: IdInUrl.optional().describe('The division that the file is about'),
  nameColumn: ShortText.optional().describe('The header of the names, where it is not a usual one'),
  sheet: ShortText.optional(),
  encoding: ShortText.optional().describe('Such as gbk; by default, detected'),
  standard: z.stringbool().optional().describe('The names are approved standard names'),
  skipBad: z.stringbool().optional(),
  dryRun: z.stringbool().optional(),
  reviewer: Reviewer,
  token: z.string().optional().describe('The server’s token, where it is not sent as a header'),
});

export const ImportReport = z
  .object({
    batchId: z.int().nullable().describe('Null after a dry run, and where nothing changed'),
    dryRun: z.boolean(),
    created: z.int(),
    updated: z.int(),
    unchanged: z.int(),
    bad: z.int(),
    badRows: z.array(z.object({ where: z.string(), cause: z.string() })),
    changes: z.array(
      z.object({ where: z.string(), name: z.string(), action: z.string(), fields: z.array(z.string()) }),
    ),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'ImportReport' });
export type ImportReport = z.infer<typeof ImportReport>;

export const ExportRequest = z.strictObject({
  format: z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]),
  datum: DatumName.optional(),
  withinId: Id.optional(),
  types: z.array(PlaceType).optional(),
  withoutStarter: z.boolean().optional().describe('Leave out the starter divisions that were never changed'),
});

export const ExportResult = z
  .object({ count: z.int(), warnings: z.array(z.string()), fileName: z.string() })
  .meta({ id: 'ExportResult', description: 'The file is at /api/jobs/{id}/file' });
export type ExportResult = z.infer<typeof ExportResult>;
