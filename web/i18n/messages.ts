import { preferences } from '../shell/preferences.js';

type Message = string | ((...values: never[]) => string);

/** Each message is given in English and in Chinese side by side, and read in the language now chosen. */
export function defineMessages<Pairs extends Record<string, [english: Message, chinese: Message]>>(
  pairs: Pairs,
): { readonly [Key in keyof Pairs]: Pairs[Key][0] } {
  const messages = {} as { [Key in keyof Pairs]: Pairs[Key][0] };
  for (const [key, [english, chinese]] of Object.entries(pairs)) {
    const get = (): Message => (preferences().language === 'zh' ? chinese : english);
    Object.defineProperty(messages, key, { get, enumerable: true });
  }
  return messages;
}

/** The label of a value that the server may add to; an unknown one is shown as it is. */
export function labelOf(labels: Readonly<Record<string, string>>, value: string): string {
  return Object.hasOwn(labels, value) ? labels[value] : value;
}
