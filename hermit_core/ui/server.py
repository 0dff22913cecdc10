"""Starting the web server. Its safe defaults are in `.streamlit/config.toml`, beside `app.py`."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace

from streamlit.web import cli

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.corpus.contexts import Target
from hermit_core.senses.fallback import runnable
from hermit_core.senses.params import Params

_EVERY_ADDRESS = ("0.0.0.0", "::")
_USUAL_PORTS = range(8501, 8601)


def serve(host: str | None, port: int | None, browser: bool) -> None:
    """Run until interrupted. Without a `port`, the first free one from 8501 is taken."""
    options = [] if browser else ["--server.headless=true"]
    port = port or _free_port(host)
    options.append(f"--server.port={port}")
    # Streamlit's own welcome is switched off, since it carries advertising.
    name = "localhost" if host is None or host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    print(f"Hermit is at http://{name}:{port}. Press Ctrl+C to stop it.", flush=True)
    if host is not None:
        options += [f"--server.address={host}", *(f"--server.allowedHosts={name}" for name in own_names(host))]
    rehearsal = threading.Timer(0.3, _rehearse)
    rehearsal.daemon = True
    rehearsal.start()
    cli.main(["run", str(app_folder() / "app.py"), *options], prog_name="streamlit", standalone_mode=False)


def _free_port(host: str | None) -> int:
    for port in _USUAL_PORTS:
        with suppress(HermitError):
            check_address(host, port)
            return port
    raise HermitError(f"No port from {_USUAL_PORTS[0]} to {_USUAL_PORTS[-1]} is free. Choose another with --port.")


def _rehearse() -> None:
    """Compute the opening page while the browser starts. The very first time, that compiles the kernels."""
    from hermit_core.ui.run import Run
    from hermit_core.ui.sources import OPENING_WORD, samples

    run = Run(samples(), Target(OPENING_WORD), Params.of())
    params, _ = runnable(run.params, run.study.corpus.language, is_named=False)
    _ = replace(run, params=params).senses.descriptions


def own_names(host: str) -> list[str]:
    """What visitors may call this server. Any other name could be a hostile page's, pointed at this address."""
    machine = socket.gethostname()
    names = {"localhost", "127.0.0.1", "::1", host, machine, f"{machine.partition('.')[0]}.local", socket.getfqdn()}
    if host in _EVERY_ADDRESS:
        import ifaddr

        # An IPv6 address comes as a tuple.
        found = [address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips]
        names |= {address if isinstance(address, str) else address[0] for address in found}
    return sorted(name.lower() for name in names - set(_EVERY_ADDRESS))


def check_address(host: str | None, port: int | None) -> None:
    host, port = host or "127.0.0.1", port or 0
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        where = f"{host}, port {port}" if port else host
        raise HermitError(f"Cannot listen on {where}: {error}. Choose another --host or --port.") from None
