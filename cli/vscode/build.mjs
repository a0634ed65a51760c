// Bundles the extension and its page into dist/, and gathers the licences of all that is bundled.
import fs from "node:fs";
import path from "node:path";

import { build } from "esbuild";

const common = { bundle: true, minify: true, metafile: true, outdir: "dist", target: "es2022" };
const built = await Promise.all([
  build({ ...common, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
  build({ ...common, entryPoints: ["src/page/page.ts", "src/page/page.css"] }),
]);

const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const theirs = [...packages].sort().flatMap((folder) => {
  const names = fs.readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return names.map((name) => path.join(folder, name));
});
const texts = ["../../LICENSE-MIT", "../../LICENSE-APACHE", ...theirs].map(
  (file) => `== ${file.replace(/^.*node_modules\/|^\.\.\/\.\.\//, "")}\n\n${fs.readFileSync(file, "utf8")}`,
);
fs.writeFileSync("LICENSE.txt", texts.join("\n"));
