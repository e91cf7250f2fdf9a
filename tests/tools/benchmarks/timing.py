"""Clocks, and the table that they are printed in."""

import statistics
import time
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

# A shared machine changes pace, so a figure and its baseline take turns, a batch at a time.
BATCHES = 6


def report(figure: str, ours: float, baseline: float, unit: str = "ms") -> None:
    places = 2 if ours > baseline / 5 else 3
    print(f"| {figure} | {ours:.3g} {unit} | {baseline:.3g} {unit} | {ours / baseline:.{places}f}× |", flush=True)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def settle() -> None:
    # The first pass may ask for a second painting.
    QApplication.processEvents()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until_painted(works: Iterable[Callable[[], object]]) -> list[float]:
    settle()
    return [milliseconds(work) + milliseconds(settle) for work in works]


def slow(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def in_turn(*batches: Callable[[], list[float]], rounds: int = BATCHES) -> list[list[float]]:
    times: list[list[float]] = [[] for _ in batches]
    for _ in range(rounds):
        for so_far, batch in zip(times, batches, strict=True):
            so_far += batch()
    return times


def to_front(widget: QWidget) -> None:
    widget.window().raise_()
    widget.window().activateWindow()
    QTest.qWait(100)
