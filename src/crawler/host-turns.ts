import { setTimeout as sleep } from 'node:timers/promises';
import { PageFailure } from '../domain/fetched-page.js';

/** Idle hosts are forgotten once there are this many. */
const MAX_REMEMBERED_HOSTS = 20_000;

interface HostState {
  /** No request before this time. */
  readyAt: number;
  /** Turns that are held or waited for. */
  holders: number;
  /** Settles when the last of them is released. */
  released: Promise<void>;
  /** Pages in a row that got no reply. */
  silences: number;
}

/** The sole right to send requests to one host, until it is released. */
export class Turn {
  private isReleased = false;

  constructor(
    readonly host: string,
    readonly state: HostState,
    readonly earlierTurns: Promise<void>,
    private readonly maxWaitMillis: number,
    private readonly onRelease: () => void,
  ) {}

  /** Waits until a request may go out. @throws PageFailure if that is too far off */
  async ready(signal?: AbortSignal): Promise<void> {
    await this.earlierTurns;
    if (this.state.readyAt - Date.now() > this.maxWaitMillis) {
      const until = new Date(this.state.readyAt).toISOString();
      throw new PageFailure('host-paused', `${this.host} is left alone until ${until}; --max-wait allows longer waits`);
    }
    // A timer can fire a little early.
    while (this.state.readyAt > Date.now()) await sleep(this.state.readyAt - Date.now(), undefined, { signal });
  }

  pauseFor(millis: number): void {
    this.state.readyAt = Math.max(this.state.readyAt, Date.now() + millis);
  }

  release(): void {
    if (this.isReleased) return;
    this.isReleased = true;
    this.state.holders--;
    this.onRelease();
  }
}

/** One request at a time to each host, and none before its pause is over. */
export class HostTurns {
  private readonly states = new Map<string, HostState>();

  constructor(private readonly maxWaitMillis: number) {}

  /** Whether a turn taken now would not have to wait: its request goes out at once, or fails at once. */
  isFree(host: string, now: number): boolean {
    const state = this.states.get(host);
    if (state === undefined) return true;
    return state.holders === 0 && (state.readyAt <= now || state.readyAt - now > this.maxWaitMillis);
  }

  /** Joins the line for a host. */
  take(host: string, onRelease?: () => void): Turn {
    const state = this.stateOf(host);
    const earlierTurns = state.released;
    let letNextIn: (after: Promise<void>) => void;
    state.holders++;
    state.released = new Promise((resolve) => {
      letNextIn = resolve;
    });
    return new Turn(host, state, earlierTurns, this.maxWaitMillis, () => {
      letNextIn(earlierTurns);
      onRelease?.();
    });
  }

  pauseUntil(host: string, time: number): void {
    this.stateOf(host).readyAt = time;
  }

  private stateOf(host: string): HostState {
    let state = this.states.get(host);
    if (state === undefined) {
      if (this.states.size % MAX_REMEMBERED_HOSTS === 0) this.forgetIdleHosts();
      state = { readyAt: 0, holders: 0, released: Promise.resolve(), silences: 0 };
      this.states.set(host, state);
    }
    return state;
  }

  private forgetIdleHosts(): void {
    for (const [host, { holders, readyAt }] of this.states) {
      if (holders === 0 && readyAt <= Date.now()) this.states.delete(host);
    }
  }
}
