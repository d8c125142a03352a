export const GAZETTEER_TABLES = ``;
