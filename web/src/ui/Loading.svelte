<!-- @component A placeholder that appears only if the wait is long enough to notice. -->
<script lang="ts">
  let { what }: { what: string } = $props();
</script>

<p class="muted" role="status" aria-busy="true">Loading {what}…</p>

<style>
  p {
    padding: 3rem 1rem;
    text-align: center;
    animation: appear 0.25s step-end;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
