export const REVIEW_TABLES = ``;
