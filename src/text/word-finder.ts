interface Branch<Value> {
  value: Value | undefined;
  next: Map<number, Branch<Value>> | undefined;
}

export interface FoundWord<Value> {
  value: Value;
  end: number;
}

/** Finds the longest listed word at an offset of a text. */
export class WordFinder<Value> {
  private readonly root: Branch<Value> = { value: undefined, next: undefined };

  /** A word that is given again takes its later value. */
  constructor(entries: Iterable<readonly [string, Value]>) {
    for (const [word, value] of entries) {
      let branch = this.root;
      for (let at = 0; at < word.length; at++) {
        branch.next ??= new Map();
        const next: Branch<Value> = branch.next.get(word.charCodeAt(at)) ?? { value: undefined, next: undefined };
        branch.next.set(word.charCodeAt(at), next);
        branch = next;
      }
      branch.value = value;
    }
  }

  /** No word reaches past `limit`. */
  longestAt(text: string, start: number, limit: number = text.length): FoundWord<Value> | null {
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
