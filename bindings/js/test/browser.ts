import { execFileSync } from "node:child_process";
import type { TestContext } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { preview } from "vite";

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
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
