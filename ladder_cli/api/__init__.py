"""The public API, which docs/scripting.md describes. The package hands its names on."""
