// Prints the package's public API from its built types: a line for each export, and for each of its members.
// It fails if one of them has no documentation.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const { exports } = JSON.parse(readFileSync(new URL('package.json', import.meta.url)));
const entries = Object.entries(exports)
  .filter(([, file]) => file.endsWith('.js'))
  .map(([path, file]) => [
    `metacenter${path.slice(1)}`,
    fileURLToPath(new URL(file.replace(/js$/, 'd.ts'), import.meta.url)),
  ]);
const program = ts.createProgram(
  entries.map(([, file]) => file),
  { module: ts.ModuleKind.NodeNext },
);
const [checker, printer] = [program.getTypeChecker(), ts.createPrinter({ removeComments: true })];
const print = (node) =>
  printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, ' ');
const isPrivate = (node) => /^(#private|private)/.test(print(node));
const needsNoWords = (node) => ts.isConstructorDeclaration(node) || /^[xyzw]:/.test(print(node));
const isDocumented = (node) => needsNoWords(node) || ts.getJSDocCommentsAndTags(node).length > 0;

// A type that has gained a dimension still means what it did wherever that is left at its default.
const recorded = new Set(
  readFileSync(new URL('../../api/typescript.txt', import.meta.url), 'utf8').split('\n'),
);
const in3d = (line) =>
  line
    .replace(/<D extends Dimension = 3>/g, '')
    .replace(/\bVector<D>/g, 'Vector3')
    .replace(/<D>/g, '');

for (const [entry, file] of entries) {
  for (const exported of checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(file)),
  )) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    for (const declaration of symbol.declarations) {
      const [whole, members = []] = [print(declaration), declaration.members];
      const head = declaration.members
        ? whole.slice(0, whole.lastIndexOf(`{ ${members.map(print).join(' ')}`))
        : whole;
      for (const node of [declaration, ...members].filter((node) => !isPrivate(node))) {
        const text = node === declaration ? head.replace(/^export (declare )?/, '').trim() : print(node);
        const line = `${entry} ${exported.name}: ${text}`;
        console.log(line);
        if (in3d(line) !== line && recorded.has(in3d(line))) console.log(in3d(line));
        if (!isDocumented(node)) {
          console.error(`${exported.name} has no documentation for: ${text}`);
          process.exitCode = 1;
        }
      }
    }
  }
}
