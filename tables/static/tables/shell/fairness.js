/** @param {import("./live_table.js").LiveTable} _table */
export function mountFairness(_table) {}
