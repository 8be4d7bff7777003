// Parses the GDScript files that it is given with Godot 4's grammar, and checks their layout.
import { readFileSync } from "node:fs";
import Parser from "tree-sitter";
import gdscript from "tree-sitter-gdscript";

const maxColumns = 120;
const tab = "    ";

function* syntaxFaults(node) {
  if (node.isError || node.isMissing) yield [node.startPosition.row, "syntax error"];
  else if (node.hasError) for (const child of node.children) yield* syntaxFaults(child);
}

function* layoutFaults(text) {
  for (const [row, line] of text.split("\n").entries()) {
    if ([...line.replaceAll("\t", tab)].length > maxColumns) yield [row, `over ${maxColumns} columns`];
    if (/^\t* |\s$/.test(line)) yield [row, "indent with tabs, and end a line with no white space"];
  }
}

const parser = new Parser();
parser.setLanguage(gdscript);
for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "utf8");
  const root = parser.parse(text, null, { bufferSize: text.length + 1 }).rootNode;
  const faults = [...syntaxFaults(root), ...layoutFaults(text)];
  if (root.hasError && faults.length === 0) faults.push([0, "syntax error"]);
  for (const [row, message] of faults) {
    process.stderr.write(`${path}:${row + 1}: ${message}\n`);
    process.exitCode = 1;
  }
}
