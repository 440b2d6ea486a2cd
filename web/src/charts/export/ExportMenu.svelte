<!-- @component Saves a chart as a picture, or its table as text. -->
<script lang="ts">
  import { download } from '../../ui/download';
  import type { Table } from '../table';
  import { toPng, toSvg } from './image';
  import { toCsv, toJson, toLatex, toMarkdown } from './text';

  interface Props {
    name: string;
    title: string;
    note: string;
    table: () => Table;
    /** Absent for a table that has no picture. */
    chart?: () => SVGSVGElement;
  }
  let { name, title, note, table, chart }: Props = $props();

  let menu: HTMLDetailsElement;

  const svg = () => toSvg(chart!(), title, note);
  const caption = () => `${title}. ${note}`;
  const formats: [label: string, extension: string, make: () => string | Blob | Promise<Blob>][] = [
    ['SVG', 'svg', svg],
    ['PNG', 'png', () => toPng(svg())],
    ['CSV', 'csv', () => toCsv(table())],
    ['JSON', 'json', () => toJson(table())],
    ['Markdown', 'md', () => toMarkdown(table(), caption())],
    ['LaTeX', 'tex', () => toLatex(table(), caption())],
  ];

  function close() {
    menu.open = false;
    menu.querySelector('summary')?.focus();
  }
</script>

<svelte:window
  onclick={(event) => (menu.open &&= event.composedPath().includes(menu))}
  onkeydown={(event) => event.key === 'Escape' && menu.open && close()}
/>

<details bind:this={menu}>
  <summary class="button quiet">Export</summary>
  <div>
    {#each formats.filter(([label]) => chart || !['SVG', 'PNG'].includes(label)) as [label, extension, make] (label)}
      <button
        type="button"
        class="quiet"
        onclick={async () => {
          close();
          download(`featherbench-${name}.${extension}`, new Blob([await make()]));
        }}
      >
        {label}
      </button>
    {/each}
  </div>
</details>

<style>
  details {
    position: relative;
  }
  div {
    position: absolute;
    right: 0;
    z-index: 2;
    display: grid;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: 0 6px 20px #0002;
  }
  button {
    justify-content: start;
    border: 0;
  }
</style>
