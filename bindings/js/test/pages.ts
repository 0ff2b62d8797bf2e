// What the tests of pages share. Importing it starts the browsers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { browserNames, launchBrowser, serve } from "./browser.ts";
import { root } from "./support.ts";

const browsers = new Map<string, Browser>();
for (const name of browserNames) browsers.set(name, await launchBrowser(name));
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

export const shows = (page: Page, id: string, text: string | RegExp) =>
  page.locator(`#${id}`, { hasText: text }).waitFor();
export const shoot = (page: Page, name: string) =>
  page.screenshot({
    path: join(
      root,
      "build/web/screenshots",
      `${name}-${page.context().browser()?.browserType().name() ?? ""}.png`,
    ),
  });

/** The test fails if the page throws, or asks another host for anything. */
export async function openPage(
  context: TestContext,
  name: string,
  address: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await (browsers.get(name) as Browser).newPage({
    viewport: { width: 1280, height: 720 },
    ...options,
  });
  const problems: unknown[] = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on(
    "request",
    (request) => request.url().includes(new URL(address).origin) || problems.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(address);
  return page;
}

export async function openPlayground(
  context: TestContext,
  name: string,
  file: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  return openPage(context, name, (await serve(context, join(root, "build/web/playground"))) + file, options);
}

/** It catches the link that the page follows, which every browser allows. */
export async function downloaded(page: Page): Promise<{ name: string; json: unknown }> {
  return page.evaluate(async () => {
    const link = await new Promise<HTMLAnchorElement>((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this);
      };
      document.getElementById("download")?.click();
    });
    return { name: link.download, json: (await (await fetch(link.href)).json()) as unknown };
  });
}

/** What sticks out of the window or scrolls sideways, but for the lines of an editor. */
export const tooWide = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, body, body *")]
      .filter(
        (part) =>
          part.getBoundingClientRect().right > innerWidth ||
          (part.scrollWidth > part.clientWidth + 1 && !part.matches("textarea")),
      )
      .filter((part) => getComputedStyle(part).display !== "inline")
      .map((part) => part.outerHTML.slice(0, 60)),
  );
