/** Equal, or one holds the other and that is at least half of it: 敦煌 is 敦煌市. */
export function isOneOf(name: string, spellings: readonly string[]): boolean {
  const holds = (long: string, short: string): boolean =>
    short.length >= Math.max(2, long.length / 2) && long.includes(short);
  return spellings.some((spelling) => spelling === name || holds(spelling, name) || holds(name, spelling));
}
