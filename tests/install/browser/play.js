// Serves the love.js site in the given folder on localhost, and checks what it prints in Chromium.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const LAST_LINE = "the game runs on";
const PATIENCE_MS = 120000;
const TYPES = { ".html": "text/html", ".css": "text/css", ".wasm": "application/wasm" };

function serveFile(request, response) {
  const file = path.join(process.argv[2], path.normalize(request.url));
  fs.readFile(file, (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" });
    response.end(bytes);
  });
}

async function play(browser, address) {
  const page = await browser.newPage();
  const lines = [];
  await new Promise((resolve, reject) => {
    page.on("console", (message) => {
      lines.push(message.text());
      if (message.text() === LAST_LINE) resolve();
    });
    const fail = (cause) => reject(new Error([...lines, cause].join("\n")));
    page.on("pageerror", (error) => fail(`love.js aborted: ${error}`));
    setTimeout(fail, PATIENCE_MS, "the game stopped").unref();
    page.goto(address, { timeout: PATIENCE_MS }).catch(reject);
  });
  return lines.join("\n");
}

async function main() {
  const server = http.createServer(serveFile).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--no-first-run"],
  });
  try {
    const printed = await play(browser, `http://127.0.0.1:${server.address().port}/index.html`);
    console.log(printed);
    assert.match(printed, /^carom: on Web, compile carom\.c/m);
  } finally {
    await browser.close();
  }
}

main();
