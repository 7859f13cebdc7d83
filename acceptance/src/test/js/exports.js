// Prints a line for each export of the browser client's package, and for each public member of one.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

const folder = '../sgs-client/';
const { exports } = JSON.parse(readFileSync(folder + 'package.json', 'utf8'));
const entries = (typeof exports === 'string' ? [exports] : Object.values(exports)).map((entry) => folder + entry);
const { config } = ts.readConfigFile('../tsconfig.json', ts.sys.readFile);
const program = ts.createProgram(entries, ts.convertCompilerOptionsFromJson(config.compilerOptions, '..').options);
const checker = program.getTypeChecker();
const format = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

for (const entry of entries) {
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
    const name = `${entry.split('/').at(-1)} ${exported.name}`;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Class) {
      const statics = checker.getTypeOfSymbol(symbol);
      for (const signature of statics.getConstructSignatures()) {
        const parameters = signature.parameters.map((parameter) => typeOf(parameter));
        console.log(`${name}: new (${parameters.join(', ')})`);
      }
      printMembers(`${name} static`, statics);
      printMembers(name, checker.getDeclaredTypeOfSymbol(symbol));
    } else if (symbol.flags & ts.SymbolFlags.Value) {
      console.log(`${name}: ${typeOf(symbol)}`);
    } else {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      const hasMembers = type.flags & ts.TypeFlags.Object && type.getProperties().length > 0;
      console.log(`${name}: type${hasMembers ? '' : ' ' + checker.typeToString(type, undefined, format | ts.TypeFormatFlags.InTypeAlias)}`);
      if (hasMembers) printMembers(name, type);
    }
  }
}

function printMembers(owner, type) {
  for (const member of type.getProperties()) {
    const isOurs = member.declarations?.some((at) => !program.isSourceFileDefaultLibrary(at.getSourceFile()));
    if (isOurs && !/^(#|__@)/.test(member.name)) console.log(`${owner}.${member.name}: ${typeOf(member)}`);
  }
}

function typeOf(symbol) {
  return checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, format).replace(/import\("[^"]*"\)\./g, '');
}
