import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const WAIT_MILLIS = 90_000;

/** One Chromium for a file's tests. Gives the function that opens the app in it. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
    browser = await chromium.launch({
      executablePath: paths.find((path) => existsSync(path)),
      // The map is drawn without a GPU, and no name resolves.
      args: [
        '--enable-unsafe-swiftshader',
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    });
  });
  afterAll(() => browser.close());

  /** `problems` gathers console errors, uncaught errors, dialogs, and requests to any origin but those allowed. */
  return async (url: string, { locale = 'en', alsoAllowed = '' } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, locale });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(WAIT_MILLIS);
    const problems: string[] = [];
    const allowed = [new URL(url).origin, alsoAllowed];
    context.on('request', (request) => allowed.includes(new URL(request.url()).origin) || problems.push(request.url()));
    context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    context.on('weberror', (error) => problems.push(error.error().message));
    context.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    const page = await context.newPage();
    await page.goto(url);
    const heading = (name: string) => page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();
    return { page, problems, heading };
  };
}

export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: WAIT_MILLIS, interval: 100 });
}

export async function drag(locator: Locator, rightPixels: number) {
  const { mouse } = locator.page();
  await locator.hover();
  const { x, y, width, height } = await locator.boundingBox();
  await mouse.down();
  await mouse.move(x + width / 2 + rightPixels, y + height / 2, { steps: 3 });
  await mouse.up();
}
