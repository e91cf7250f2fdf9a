"""The `nightscreen` program. Qt is imported only when a window is wanted."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from core.paths import BOOK_WORKER_FLAG, FORECAST_WORKER_FLAG

if TYPE_CHECKING:
    import argparse

QUIT_AFTER_PAINT = "--quit-after-paint"


def _parse(arguments: list[str]) -> "argparse.Namespace":
    import argparse

    from core import __version__, cli

    parser = argparse.ArgumentParser(
        prog="nightscreen",
        usage="%(prog)s [options] [file]\n       %(prog)s {" + ",".join(cli.SUBCOMMANDS) + "} ...",
        description="An offline storyteller screen for in-person tables.",
    )
    parser.set_defaults(subcommand=None)
    parser.add_argument("--version", action="version", version=f"Nightscreen {__version__}")
    parser.add_argument("--self-test", action="store_true", help="try the window on a scratch sample, and exit")
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="with --self-test, save a picture")
    parser.add_argument(QUIT_AFTER_PAINT, action="store_true", help="exit once the window has painted")
    # argparse cannot tell an optional file from a subcommand, so only --help sees both.
    if arguments and arguments[0] in cli.SUBCOMMANDS:
        cli.add_subcommands(parser)
    else:
        parser.add_argument("file", nargs="?", type=Path, help="the chronicle to open; the last one if left out")
        if "-h" in arguments or "--help" in arguments:
            cli.add_subcommands(parser)
            arguments = ["--help"]
    options = parser.parse_args(arguments)
    if options.screenshot and not options.self_test:
        parser.error("--screenshot needs --self-test")
    return options


def main() -> int:
    if sys.argv[1:2] == [BOOK_WORKER_FLAG]:
        from core.books import worker

        worker.main()
    if sys.argv[1:2] == [FORECAST_WORKER_FLAG]:
        from core.forecast import worker as forecast_worker

        forecast_worker.main()
    # Start-up makes many lasting objects and little garbage. The window turns the collector back on.
    gc.disable()
    # A windowed program on Windows has no standard streams.
    for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    from core.chronicle import SUFFIX
    from gui.app import pdf_export

    pdf_export.offer()
    # A double click passes a chronicle or nothing, and need not wait for the parser and the terminal's modules.
    match [one for one in sys.argv[1:] if one != QUIT_AFTER_PAINT]:
        case []:
            _open_window(None, QUIT_AFTER_PAINT in sys.argv)
        case [file] if file.endswith(SUFFIX) and not file.startswith("-"):
            _open_window(Path(file), QUIT_AFTER_PAINT in sys.argv)
    options = _parse(sys.argv[1:])
    if options.subcommand:
        from core import cli

        gc.enable()
        return cli.run(options)
    if not options.self_test:
        _open_window(options.file, options.quit_after_paint)
    _load_qt(needs_display=False)
    from gui.app import self_test

    return self_test.run(options.screenshot)


def _load_qt(*, needs_display: bool) -> None:
    from gui.app import preflight, pyside

    if problem := preflight.problem(needs_display):
        print(problem, file=sys.stderr)
        sys.exit(3)
    pyside.load()


def _open_window(path: Path | None, quit_after_paint: bool) -> NoReturn:
    _load_qt(needs_display=True)
    from gui.app import application

    status = application.run(path, quit_after_paint)
    # The chronicle is closed. Taking every widget apart would only keep the user waiting.
    os._exit(status)


if __name__ == "__main__":
    sys.exit(main())
