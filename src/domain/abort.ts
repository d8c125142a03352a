import { setImmediate } from 'node:timers/promises';

/** For long synchronous work: lets a Ctrl-C or a message that came meanwhile abort the signal, and throws if it has. */
export async function heedAbort(signal: AbortSignal | undefined): Promise<void> {
  // The first can come before the event loop has polled.
  await setImmediate();
  await setImmediate();
  signal?.throwIfAborted();
}
