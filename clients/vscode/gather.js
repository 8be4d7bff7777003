// Copies what the package takes from the rest of the repository: the licence, and the schemas that it names.
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..", "..");
const manifest = JSON.parse(fs.readFileSync(path.join(__dirname, "package.json"), "utf8"));

fs.copyFileSync(path.join(root, "LICENSE"), path.join(__dirname, "LICENSE"));
fs.mkdirSync(path.join(__dirname, "schemas"), { recursive: true });
for (const { url } of manifest.contributes.jsonValidation) {
  fs.copyFileSync(path.join(root, "protocol", "schema", path.basename(url)), path.join(__dirname, url));
}
