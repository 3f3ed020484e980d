// Bundles the editor into `layouts/editor/app/`, which is committed so that users need no Node.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const out = "../../layouts/editor/app";
const { metafile } = await build({
  entryPoints: { editor: "src/main.tsx" },
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["fonts/*"],
  legalComments: "none",
  metafile: true,
});
copyFileSync("src/index.html", `${out}/index.html`);

const inputs = Object.keys(metafile.inputs);
const packages = inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const licences = [...new Set(packages)].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const text = readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "");
  return `${folder.replace("node_modules/", "")}\n\n${text.trim()}\n`;
});
writeFileSync(`${out}/LICENCES.txt`, licences.join(`\n${"-".repeat(80)}\n\n`));
