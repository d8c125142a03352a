import { z } from 'zod';

export const TileLayer = z.object({
  sources: z.array(z.array(z.string())).describe('Bottom layer first; each is a list of mirrors'),
  datum: z.enum(['wgs84', 'gcj02']),
  attribution: z.string(),
});
export type TileLayer = z.infer<typeof TileLayer>;

export const Status = z
  .object({
    version: z.string(),
    reviewer: z.string().describe('Who changes are logged under where a request names nobody'),
    territory: z.array(z.string()),
    tiles: TileLayer.nullable(),
  })
  .meta({ id: 'Status' });
export type Status = z.infer<typeof Status>;
