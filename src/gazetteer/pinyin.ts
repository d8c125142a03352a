import { createRequire } from 'node:module';
import { readLexicon } from '../text/lexicon.js';

// Loaded on first use: only writing a name needs it, and `lookup` has to start fast.
const require = createRequire(import.meta.url);
let readings: Map<string, string> | undefined;

/** Latin letters as they are compared: Lǚliáng, Lvliang and lu liang are one. */
export function latinKey(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/([ln])v/g, '$1u')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * Toneless pinyin of a name key, without spaces. It reads character by character, with a list of exceptions:
 * pinyin-pro's word segmentation would take longer than all the rest of an import.
 */
export function pinyinOf(key: string): string {
  readings ??= new Map(readLexicon('place-pinyin.txt').map(({ fields }) => [fields[0], fields[1]]));
  let spelt = '';
  for (let at = 0; at < key.length; ) {
    const pair = key.slice(at, at + 2);
    const whole = readings.has(pair) || (key.codePointAt(at) as number) > 0xffff ? pair : key[at];
    spelt += readings.get(whole) ?? learnReading(readings, whole);
    at += whole.length;
  }
  return spelt.includes('v') ? latinKey(spelt) : spelt;
}

function learnReading(known: Map<string, string>, character: string): string {
  const { pinyin } = require('pinyin-pro') as typeof import('pinyin-pro');
  const reading = latinKey(pinyin(character, { toneType: 'none' }));
  known.set(character, reading);
  return reading;
}
