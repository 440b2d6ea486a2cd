<!-- @component Takes an access token, on a server that asks for one. -->
<script lang="ts">
  import { action } from '../ui/action.svelte';
  import TextField from '../ui/TextField.svelte';
  import { api } from './api';
  import type { Session } from './types';

  let { session }: { session: Session } = $props();

  let token = $state('');
  const sending = action();

  function signIn(event: SubmitEvent) {
    event.preventDefault();
    sending.run(async () => {
      await api.signIn(token);
      token = '';
    });
  }
</script>

{#if session.user}
  <p class="small muted">
    Signed in as {session.user}
    <button class="quiet" onclick={() => sending.run(api.signOut)}>Sign out</button>
  </p>
{:else}
  <details open={session.is_closed}>
    <summary>Sign in to {session.is_closed ? 'read results' : 'submit jobs and code'}</summary>
    <form class="row" onsubmit={signIn}>
      <TextField
        label="Access token"
        type="password"
        required
        bind:value={token}
        problem={sending.problem}
      />
      <button class="primary" disabled={sending.busy}>Sign in</button>
    </form>
  </details>
{/if}

<style>
  form {
    align-items: end;
  }
</style>
