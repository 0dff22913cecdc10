"""The public library, which `hermit_core` names again."""
