"""The faults of the matrix."""

import itertools
import multiprocessing
import os
import signal

from . import proxy as rules

HTML = b"<html><body><h1>Error</h1></body></html>"
FAULTS = {
    "429": rules.answer(429),
    "429 with Retry-After": rules.answer(429, {"Retry-After": "1"}),
    "500 after the server acted": rules.answer(500, after_forwarding=True),
    "502": rules.answer(502, {"Content-Type": "text/html"}, HTML),
    "503": rules.answer(503),
    "504 after the server acted": rules.answer(504, after_forwarding=True),
    "404 as an HTML page": rules.answer(404, {"Content-Type": "text/html"}, HTML),
    "reset": rules.reset,
    "lost reply": rules.lose_reply,
    "revoked token": None,
}


def killed_after_a_write(direct, proxy, a_task, number=1, also=()):
    """Run the task in a process that is killed once the servers have taken so many writes. False if it had fewer."""
    taken = itertools.count(1)

    def kill(exchange, forward):
        forward()
        if exchange.status < 400 and next(taken) == number:
            os.kill(process.pid, signal.SIGKILL)

    process = multiprocessing.get_context("fork").Process(target=direct.run, args=(a_task,))
    proxy.rules = [rules.when(lambda exchange: exchange.is_write, kill), *also]
    process.start()
    process.join()
    proxy.rules = []
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0
