<!-- @component A dot in a scheme's colour. -->
<script lang="ts">
  let { colour }: { colour: string } = $props();
</script>

<span style:background={colour}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 0.62em;
    height: 0.62em;
    border-radius: 50%;
  }
</style>
