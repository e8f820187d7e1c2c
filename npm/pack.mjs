// Packs what GoReleaser has built as npm packages: `node npm/pack.mjs dist`, in the folder where GoReleaser ran.
// It writes a package for each binary to dist/npm/platforms/, and the one that launches them to dist/npm/.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const dist = process.argv[2] ?? "dist";
const here = path.dirname(fileURLToPath(import.meta.url));
const readDist = (name) => JSON.parse(fs.readFileSync(path.join(dist, name), "utf8"));
const nodeNames = { windows: "win32", amd64: "x64" };

const common = {
  version: readDist("metadata.json").version,
  license: "Apache-2.0",
  repository: { type: "git", url: "git+https://github.com/annals/annals.git" },
};

function platformPackage(binary) {
  const platform = nodeNames[binary.goos] ?? binary.goos;
  const cpu = nodeNames[binary.goarch] ?? binary.goarch;
  return {
    files: [binary.path],
    manifest: {
      name: `@annals/${platform}-${cpu}`, // npm refuses unscoped names of this shape as spam
      description: `The annals binary for ${platform} on ${cpu}. Install the package annals instead.`,
      os: [platform],
      cpu: [cpu],
      preferUnplugged: true, // Yarn cannot run a binary from inside a zip
    },
  };
}

function launcherPackage(platforms) {
  return {
    files: [path.join(here, "annals.cjs"), path.join(here, "README.md")],
    manifest: {
      name: "annals",
      description: "Turn release notes into a website",
      bin: { annals: "annals.cjs" },
      engines: { node: ">=18" },
      optionalDependencies: Object.fromEntries(platforms.map(({ manifest }) => [manifest.name, common.version])),
    },
  };
}

function pack(packages, destination) {
  const work = fs.mkdtempSync(path.join(os.tmpdir(), "annals-npm-"));
  const folders = packages.map(({ files, manifest }) => {
    const folder = path.join(work, manifest.name);
    fs.mkdirSync(folder, { recursive: true });
    for (const file of [...files, path.join(here, "../LICENSE")]) {
      fs.copyFileSync(file, path.join(folder, path.basename(file)));
    }
    fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, ...common }, null, 2) + "\n");
    return folder;
  });
  fs.mkdirSync(destination, { recursive: true });
  execFileSync("npm", ["pack", "--loglevel=warn", "--pack-destination", destination, ...folders], { stdio: "inherit" });
  fs.rmSync(work, { recursive: true });
}

const platforms = readDist("artifacts.json").filter(({ type }) => type === "Binary").map(platformPackage);
pack(platforms, path.join(dist, "npm", "platforms"));
pack([launcherPackage(platforms)], path.join(dist, "npm"));
