import { execFileSync } from "node:child_process";
import type { TestContext } from "node:test";
import { type Browser, chromium, firefox } from "playwright-core";
import { preview } from "vite";

const pathOf = (program: string) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

export const browserNames = ["Chromium", "Firefox"] as const;

export function launchBrowser(name: (typeof browserNames)[number]): Promise<Browser> {
  // That channel drives an ordinary Firefox, through WebDriver BiDi.
  if (name === "Firefox")
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Serves a folder's files on the loopback until the test ends, with no special headers. Gives its address. */
export async function serve(context: TestContext, folder: string): Promise<string> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  context.after(() => server.close());
  return server.resolvedUrls?.local[0] as string;
}
