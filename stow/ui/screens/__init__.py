"""One module for each screen or dialog. docs/architecture.md says how to add one."""
