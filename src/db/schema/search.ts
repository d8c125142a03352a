export const SEARCH_TABLES = ``;
