/** What a field means to the gazetteer. `coordinate` holds both numbers; `longitude` and `latitude` one each. */
export const FIELD_ROLES = [
  'name',
  'coordinate',
  'longitude',
  'latitude',
  'address',
  'alias',
  'code',
  'parent',
] as const;
export type FieldRole = (typeof FIELD_ROLES)[number];

const OTHER_KEYS: Readonly<Record<FieldRole, string>> = {
  name: '名称 地名 标准地名',
  coordinate: 'coordinates 坐标 经纬度',
  longitude: 'lon lng 经度',
  latitude: 'lat 纬度',
  address: '地址',
  alias: '别名 别称',
  code: '代码 区划代码',
  parent: '上级 所属',
};

const ROLE_OF_KEY: ReadonlyMap<string, FieldRole> = new Map(
  FIELD_ROLES.flatMap((role) => [role, ...OTHER_KEYS[role].split(' ')].map((key) => [key, role] as const)),
);

/** The role that a field has by its key alone, such as `name`, `lng` or `地址`. */
export function roleOfKey(key: string): FieldRole | null {
  return ROLE_OF_KEY.get(key.toLowerCase()) ?? null;
}
