const SLOTS = 2 ** 22;
/** An entry is three numbers. */
const [HASH, ID, BEFORE, ENTRY] = [0, 1, 2, 3];

/** The ids of the places that an import created, by a text and a number. In typed arrays, as there may be millions. */
export class CreatedIds {
  private readonly latest = new Uint32Array(SLOTS);
  private entries = new Uint32Array(1_024 * ENTRY);
  /** The entry at 0 stands for none. */
  private end = ENTRY;

  add(text: string, salt: number, id: number): void {
    if (this.end === this.entries.length) {
      const larger = new Uint32Array(2 * this.end);
      larger.set(this.entries);
      this.entries = larger;
    }
    const hash = hashOf(text, salt);
    this.entries[this.end + HASH] = hash;
    this.entries[this.end + ID] = id;
    this.entries[this.end + BEFORE] = this.latest[hash % SLOTS];
    this.latest[hash % SLOTS] = this.end;
    this.end += ENTRY;
  }

  /** The latest first. Only hashes are compared, so now and then an id was added under another text. */
  get(text: string, salt: number, limit: number): number[] {
    const hash = hashOf(text, salt);
    const ids: number[] = [];
    for (let at = this.latest[hash % SLOTS]; at !== 0 && ids.length < limit; at = this.entries[at + BEFORE]) {
      if (this.entries[at + HASH] === hash) ids.push(this.entries[at + ID]);
    }
    return ids;
  }
}

function hashOf(text: string, salt: number): number {
  let hash = Math.imul(salt, 0x9e3779b1);
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  return (hash ^ (hash >>> 16)) >>> 0;
}
