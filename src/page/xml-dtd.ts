/** What a DTD needs to know of one element of a document. */
export interface XmlElement {
  name: string;
  attributes: string[];
  /** The names of its child elements, in order. */
  children: string[];
  /** It holds text other than white space. */
  hasText: boolean;
  isEmpty: boolean;
}

/** The tightest simple declarations that all these elements are valid against. */
export function inferDtd(elements: readonly XmlElement[]): string {
  const byName = new Map<string, XmlElement[]>();
  for (const element of elements) if (!byName.get(element.name)?.push(element)) byName.set(element.name, [element]);
  return [...byName]
    .map(([name, uses]) => {
      const attributes = [...countUses(uses.map((use) => use.attributes))].map(
        ([attribute, count]) =>
          `<!ATTLIST ${name} ${attribute} CDATA ${count === uses.length ? '#REQUIRED' : '#IMPLIED'}>\n`,
      );
      return `<!ELEMENT ${name} ${contentModel(uses)}>\n${attributes.join('')}`;
    })
    .join('');
}

/** In how many of the lists each name is, in the order of first use. */
function countUses(lists: readonly (readonly string[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists) for (const name of new Set(list)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function contentModel(uses: readonly XmlElement[]): string {
  if (uses.every(({ isEmpty }) => isEmpty)) return 'EMPTY';
  const counts = countUses(uses.map(({ children }) => children));
  const names = [...counts.keys()];
  if (names.length === 0) return '(#PCDATA)';
  if (uses.some(({ hasText }) => hasText)) return `(#PCDATA | ${names.join(' | ')})*`;

  const places = new Map(names.map((name, place) => [name, place]));
  const repeated = new Set<string>();
  for (const { children } of uses) {
    for (let at = 1; at < children.length; at++) {
      if (children[at] === children[at - 1]) repeated.add(children[at]);
      else if (Number(places.get(children[at])) < Number(places.get(children[at - 1])))
        return `(${names.join(' | ')})*`;
    }
  }
  const sign = (name: string): string => {
    const isAlways = counts.get(name) === uses.length;
    return repeated.has(name) ? (isAlways ? '+' : '*') : isAlways ? '' : '?';
  };
  return `(${names.map((name) => name + sign(name)).join(', ')})`;
}
