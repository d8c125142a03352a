export const DATASETS_TABLES = ``;
