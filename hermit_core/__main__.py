from hermit_core.cli.main import run

run()
