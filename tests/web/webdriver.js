// The built page in Firefox and in WebKitGTK, from disk. Playwright drives only its own builds of
// those, so this speaks the few commands of WebDriver that the tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { pageUrl, run, scratch } from "./browser.js";

const onPath = (...names) =>
  run("sh", "-c", names.map((name) => `command -v ${name}`).join(" || ")).trim();

/** For each engine: the command of its driver, and what a session asks for. */
export const engines = {
  Firefox: {
    driver: (port) => ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: (prefs) => ({
      "moz:firefoxOptions": {
        binary: run("realpath", onPath("firefox-esr", "firefox")).trim(),
        args: ["-headless"],
        prefs: { "intl.accept_languages": "en-GB", "network.proxy.type": 0, ...prefs },
      },
    }),
  },
  WebKit: {
    driver: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: () => ({}),
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** Tries again until the attempt gives something, for at most a minute and a half. */
async function eventually(attempt, describeFailure) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await pause(200)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(await describeFailure());
}

/** In the page: holds back each download, since the drivers have no common way to fetch one. */
function catchDownloads() {
  const blobs = new Map();
  const createUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = createUrl(blob);
    blobs.set(url, blob);
    return url;
  };
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => window.downloads.push([this.download, reader.result.split(",")[1]]);
    reader.readAsDataURL(blobs.get(this.href));
  };
}

class Session {
  constructor(send) {
    this.send = send;
  }

  evaluate(code, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${code})(...arguments)`, args });
  }

  until(code, ...args) {
    return eventually(
      () => this.evaluate(code, ...args),
      async () => `${code} (${args}) never held of: ${await this.text()}`,
    );
  }

  text() {
    return this.evaluate(() => document.body.innerText);
  }

  shows(words) {
    return this.until((words) => document.body.innerText.includes(words), words);
  }

  /** The button, link or input with that text or label. */
  control(name) {
    return this.until((name) => {
      const all = [...document.querySelectorAll("button, a, label")];
      const found = all.find((one) => one.textContent.trim() === name);
      return found?.control ?? found;
    }, name);
  }

  async click(name) {
    await this.evaluate(
      (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true })),
      await this.control(name),
    );
  }

  async pick(name, files) {
    const [element] = Object.values(await this.control(name));
    await this.send("POST", `/element/${element}/value`, { text: files.join("\n") });
  }

  /** Returns the path of what the button gives. */
  async downloaded(name) {
    await this.click(name);
    const [file, content] = await this.until(() => window.downloads.shift());
    const path = join(mkdtempSync(join(scratch, "download-")), file);
    writeFileSync(path, content, "base64");
    return path;
  }
}

export async function withEngine(engine, job, { url = pageUrl, prefs } = {}) {
  const port = await freePort();
  const [program, ...words] = engine.driver(port);
  const home = mkdtempSync(join(scratch, "home-"));
  // In a group of its own, so that the browser and its display end with it.
  const driver = spawn(program, words, {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, HOME: home, TMPDIR: home, LANG: "en_GB.UTF-8" },
  });
  const ended = once(driver, "exit");
  const request = async (method, path, body) => {
    const address = `http://127.0.0.1:${port}${path}`;
    const headers = { "content-type": "application/json" };
    const response = await fetch(address, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message || value.error}`);
    return value;
  };
  try {
    await eventually(
      () => request("GET", "/status").catch(() => null),
      () => `${program} did not start`,
    );
    const { sessionId } = await request("POST", "/session", {
      capabilities: { alwaysMatch: engine.capabilities(prefs) },
    });
    const send = (method, path, body) => request(method, `/session/${sessionId}${path}`, body);
    try {
      const session = new Session(send);
      await send("POST", "/url", { url });
      await session.evaluate(catchDownloads);
      await job(session);
    } finally {
      await send("DELETE", "");
    }
  } finally {
    process.kill(-driver.pid);
    await ended;
  }
}
