export const RULES_TABLES = ``;
