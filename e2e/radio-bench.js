/** Drags the radio page's sliders and prints its longest task as JSON, for `featherbench bench`. */
import { chromium } from '@playwright/test';
import { LAUNCH_OPTIONS } from './support/chromium.js';

const HEAVIEST = `rate=6&message=${'x'.repeat(200)}&curves=faults`;
const STEPS = 60;

const browser = await chromium.launch(LAUNCH_OPTIONS);

async function drag(page, label) {
  const { x, y, width, height } = await page.getByLabel(label, { exact: true }).boundingBox();
  await page.mouse.move(x + 0.35 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.75 * width, y + height / 2, { steps: STEPS });
  await page.mouse.up();
}

/** The duration of each task of the page's main thread, in milliseconds, from Chromium's trace. */
async function tasksWhileDragging(query) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 1000 } });
  await page.goto(`${process.argv[2]}/#/radio?${query}`);
  await page.getByRole('group', { name: 'Bit error rate of each modulation' }).waitFor();
  await page.getByText('Tag accepted').waitFor();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  for (const label of ['SNR', 'Frequency offset', 'Echo']) await drag(page, label);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  if (!page.url().includes('echo=')) throw new Error('The sliders did not move.');
  await page.close();
  const thread = ({ pid, tid }) => `${pid}.${tid}`;
  const main = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(thread);
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && event.dur && main.includes(thread(event)),
  );
  return tasks.map(({ dur }) => dur / 1000);
}

const tasks = [...(await tasksWhileDragging('')), ...(await tasksWhileDragging(HEAVIEST))];
await browser.close();
console.log(
  JSON.stringify({ tasks: tasks.length, longest: tasks.reduce((a, b) => Math.max(a, b)) }),
);
