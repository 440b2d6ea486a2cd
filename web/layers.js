/** The layers of `web/src`, as ESLint configuration. web/README.md says what each holds. */
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';

/** Under the pages. A folder imports only from the lines below its own. */
const LAYERS = [
  ['frame'],
  ['energy', 'hardware', 'handshake'],
  ['jobs', 'radio'],
  ['device'],
  ['figures', 'ciphers'],
  ['api', 'charts'],
  ['ui'],
  ['url', 'format', 'workers', 'styles'],
];
/** Beside `web/`: the compiled WebAssembly, and the cases that the runner's tests read too. */
const OUTSIDE = ['wasm/dist', 'firmware-runner/tests'];

const SOURCE = join(import.meta.dirname, 'src');
const IMPORTS = [
  'ImportDeclaration',
  'ImportExpression',
  'ExportAllDeclaration',
  'ExportNamedDeclaration',
  'TSImportType',
];

/** Refuses a path that climbs `levels` folders, unless it goes on with one of `allowed`. */
function refusal(levels, allowed, message) {
  const exceptions = allowed.map((path) => `(?!${path.replaceAll('.', '\\.')}/)`).join('');
  const pattern = `^(\\./)?(\\.\\./){${levels}}${exceptions}`.replaceAll('/', '\\x2f');
  return { selector: `:matches(${IMPORTS})[source.value=/${pattern}/]`, message };
}

function refusalIn([top, ...inner]) {
  if (top === 'pages') {
    const shared = LAYERS.flat().map((name) => `../${name}`);
    const message = 'A page imports no other page. Move what they share to a layer below them.';
    return refusal(inner.length, shared, message);
  }
  const line = LAYERS.findIndex((names) => names.includes(top));
  if (line < 0) return { selector: 'Program', message: `Give ${top}/ a place in web/layers.js.` };
  const below = LAYERS.slice(line + 1).flat();
  return refusal(
    inner.length + 1,
    [...below, ...OUTSIDE.map((path) => `../../${path}`)],
    `${top}/ imports only from the layers below it: ${below.join(', ') || 'there are none'}.`,
  );
}

// `pages/pages.ts` and the files of `src/` itself stand above everything.
export const layers = readdirSync(SOURCE, { recursive: true })
  .filter((path) => !path.includes('.') && path !== 'pages')
  .map((path) => path.split(sep))
  .map((folders) => ({
    files: [`web/src/${folders.join('/')}/*.{ts,svelte}`],
    rules: { 'no-restricted-syntax': ['error', refusalIn(folders)] },
  }));
