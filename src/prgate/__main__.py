"""The `prgate` command.

An agent runs the hook before every shell command, so the usual answer, silence, is given before anything is imported.
"""

import os
import sys

_PUNCTUATION = b"\"'\\.`()"
_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def is_agent(name: str) -> bool:
    """Whether an agent's record has this name. Looking for its file is quicker than importing the table."""
    record = os.path.join(os.path.dirname(__file__), "agents", "supported", f"{name}.py")
    return name.isalnum() and name.islower() and os.path.isfile(record)


def may_concern_a_pr(payload: bytes) -> bool:
    """Whether a payload could hold a pull request call. It errs toward yes.

    Only a word's end is looked at, since JSON's `\\n` may touch its start.
    """
    text = payload.translate(_SPACES, b"\0").lower()
    if b"_pull_request" in text or (b"bypass " in text and b"review " in text):
        return True
    if b"tea " in text and (b"pr " in text or b"pull" in text):
        return True
    return (b"gh" in text or b"glab" in text) and (b"pr " in text or b"mr " in text or b"api " in text)


def main() -> int:
    argv = sys.argv[1:]
    payload = None
    if len(argv) == 2 and argv[0] == "hook" and is_agent(argv[1]) and sys.stdin and not sys.stdin.isatty():
        payload = sys.stdin.buffer.read()
        if not may_concern_a_pr(payload):
            return 0
    import gc

    # Most runs are mostly imports, which leave no garbage. Looking for it is wasted time.
    gc.set_threshold(100_000)
    from prgate.system.quick_import import use_quick_imports

    use_quick_imports()
    if payload is not None:
        from prgate.features.hooks.agent.command import answer

        return _leave_quickly(answer(argv[1], payload))
    from prgate.cli.main import run

    return _leave_quickly(run(argv)) if argv[:1] == ["check"] else run(argv)


def _leave_quickly(code: int) -> int:
    """Ends the process without freeing each module in turn, which takes a twentieth of a short run.

    Nothing is lost, since hooks and checks close what they write. A profiler or a debugger gets the usual exit.
    """
    if sys.getprofile() or sys.gettrace():
        return code
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except OSError:
        return code
    os._exit(code)


if __name__ == "__main__":
    sys.exit(main())
