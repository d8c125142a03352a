import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { messageOf, ToposcoutError } from '../../domain/errors.js';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser can reach nothing by itself: all that it loads is handed to it by the guarded client. */
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

export async function launchBrowser(givenPath: string | null): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = givenPath ?? candidates.find((path) => existsSync(path));
  try {
    return await chromium.launch({
      ...(executablePath ? { executablePath } : { channel: process.platform === 'win32' ? 'msedge' : 'chrome' }),
      args: NO_NETWORK,
      // Chromium cannot sandbox itself as root.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
    });
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new ToposcoutError(
      'unavailable',
      `Cannot start a browser for --render (${cause}). Give one with --chromium.`,
    );
  }
}
