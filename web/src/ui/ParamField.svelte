<!-- @component A text input that passes on only what its URL parameter accepts. -->
<script lang="ts" generics="T">
  import type { Param } from '../url/query';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    value: T;
    param: Param<T>;
    /** What to type instead, shown when the text is refused. */
    expects: string;
    placeholder?: string;
    onchange: (value: T) => void;
  }
  let { label, value, param, expects, placeholder, onchange }: Props = $props();

  const formatted = $derived(param.format(value));
  let typed = $derived(formatted);
  let refused = $state<string>();

  function commit(input: HTMLInputElement) {
    const text = input.value.trim().replace(/\s*,\s*/g, ',');
    const parsed = text === '' ? param.fallback : param.parse(text);
    refused = parsed === undefined ? input.value : undefined;
    // This also keeps an enclosing form from being sent with the last good value.
    input.setCustomValidity(parsed === undefined ? expects : '');
    if (parsed === undefined) return;
    typed = param.format(parsed);
    onchange(parsed);
  }
</script>

<TextField
  {label}
  {placeholder}
  bind:value={typed}
  problem={refused === typed ? expects : undefined}
  onchange={(event) => commit(event.currentTarget)}
/>
