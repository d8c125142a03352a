interface Branch<Value> {
  value: Value | undefined;
  next: Map<number, Branch<Value>> | undefined;
}

interface FoundWord<Value> {
  value: Value;
  end: number;
}

/** Finds the longest listed word at an offset of a text. */
export class WordFinder<Value> {
  private readonly root: Branch<Value> = { value: undefined, next: undefined };

  /** By code unit: whether any word starts with it. Most characters start none. */
  private readonly opens = new Uint8Array(0x10000);

  /** A word that is given again takes its later value. */
  constructor(entries: Iterable<readonly [string, Value]>) {
    for (const [word, value] of entries) {
      let branch = this.root;
      this.opens[word.charCodeAt(0)] = 1;
      for (let at = 0; at < word.length; at++) {
        branch.next ??= new Map();
        const next: Branch<Value> = branch.next.get(word.charCodeAt(at)) ?? { value: undefined, next: undefined };
        branch.next.set(word.charCodeAt(at), next);
        branch = next;
      }
      branch.value = value;
    }
  }

  occursIn(text: string): boolean {
    for (let at = 0; at < text.length; at++) if (this.longestAt(text, at) !== null) return true;
    return false;
  }

  /** No word reaches past `limit`. */
  longestAt(text: string, start: number, limit: number = text.length): FoundWord<Value> | null {
    if (this.opens[text.charCodeAt(start)] !== 1) return null;
    let found: FoundWord<Value> | null = null;
    let branch: Branch<Value> | undefined = this.root;
    for (let at = start; at < limit; at++) {
      branch = branch.next?.get(text.charCodeAt(at));
      if (branch === undefined) break;
      if (branch.value !== undefined) found = { value: branch.value, end: at + 1 };
    }
    return found;
  }
}
