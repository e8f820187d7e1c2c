// Serves a folder with wrangler's own code for Cloudflare Pages, in this process. It prints what wrangler
// makes of _redirects and _headers, and the answer to each path: `node wrangler.cjs FOLDER PATH...`
const { unstable_generateASSETSBinding } = require("wrangler");
const { Request } = require("miniflare");

async function main([directory, ...paths]) {
  const print = (message) => console.log(String(message).replace("✨ ", ""));
  const log = { log: print, info: print, warn: print, error: print, debug() {} };
  const serve = await unstable_generateASSETSBinding({ directory, log });
  for (const path of paths) {
    const { status, headers } = await serve(new Request("http://localhost" + path));
    console.log(path, status, headers.get("location") ?? `${headers.get("x-frame-options")}; ${headers.get("cache-control")}`);
  }
  process.exit(0); // wrangler goes on watching the two files
}

main(process.argv.slice(2));
