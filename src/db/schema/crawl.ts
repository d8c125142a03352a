export const CRAWL_TABLES = ``;
