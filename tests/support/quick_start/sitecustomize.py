"""Python imports this at the start of each process that `Ansible` runs. It saves time there, and changes no result.

Ansible keeps no bytecode for a collection or a packed module, so each of the tests' runs would compile them again.
"""

import _imp
import builtins
import gc
import hashlib
import marshal
import os
import sys

FOLDER = os.environ["TEST_BYTECODE_FOLDER"]
AS_IN_AN_IMPORT = ({"dont_inherit": True}, {"dont_inherit": True, "flags": 0})
compile_anew = builtins.compile


def compile_once(source, filename, mode, *rest, **options):
    if mode != "exec" or rest or options not in AS_IN_AN_IMPORT or not isinstance(source, bytes):
        return compile_anew(source, filename, mode, *rest, **options)
    path = os.path.join(FOLDER, f"{hashlib.sha256(source).hexdigest()}.{sys.implementation.cache_tag}")
    if os.path.exists(path):
        with open(path, "rb") as file:
            code = marshal.loads(file.read())
        _imp._fix_co_filename(code, filename)  # a module is unpacked in a new folder each time
        return code
    code = compile_anew(source, filename, mode, **options)
    with open(f"{path}.{os.getpid()}", "wb") as file:
        marshal.dump(code, file)
    os.replace(file.name, path)
    return code


builtins.compile = compile_once
gc.set_threshold(100_000)  # the collector would go over all that is imported, again and again
