"""The exit statuses. Typer gives 130 for an interruption."""

CHECK_FAILED, BAD_INPUT, MACHINE_FAILED = 1, 2, 3
