import type { Wgs84Point } from '../../src/domain/location.js';
import { preferences } from '../shell/preferences.js';

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** "1 site", "2 sites". */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatPercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatDistance(metres: number): string {
  const [metre, kilometre] = preferences().language === 'zh' ? ['米', '公里'] : ['m', 'km'];
  const rounded = (value: number): string => formatCount(Number(value.toPrecision(value < 100 ? 2 : 3)));
  return metres < 1000 ? `${rounded(metres)} ${metre}` : `${rounded(metres / 1000)} ${kilometre}`;
}

export function formatPoint({ lon, lat }: Wgs84Point): string {
  return `${lon.toFixed(5)}, ${lat.toFixed(5)}`;
}

/** 2026-03-21 14:05 in the viewer's time zone, which reads alike in both languages. Swedish writes it so. */
export function formatTime(timestamp: string | Date): string {
  return new Date(timestamp).toLocaleString('sv').slice(0, 16);
}

export function formatDay(timestamp: string | Date): string {
  return formatTime(timestamp).slice(0, 10);
}

export function formatParents(parents: readonly string[]): string {
  return parents.join(' › ');
}
