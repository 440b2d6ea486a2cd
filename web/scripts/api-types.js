/** Writes the client's types from the server's OpenAPI document; `--check` only compares. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString, COMMENT_HEADER } from 'openapi-typescript';

const FILE = 'web/src/api/schema.d.ts';

const document = JSON.parse(execFileSync('.venv/bin/featherbench', ['openapi']).toString());
const types =
  COMMENT_HEADER + astToString(await openapiTS(document, { defaultNonNullable: false }));

if (!process.argv.includes('--check')) {
  writeFileSync(FILE, types);
} else if (readFileSync(FILE, 'utf8') !== types) {
  console.error(`${FILE} is out of date: run \`npm run api-types\`.`);
  process.exitCode = 1;
}
