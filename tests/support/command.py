import subprocess

from tests.support.server import SAPPER


def sapper(*arguments, stdin=b"", **options):
    """Runs the real command, and returns its status, its output and its errors."""
    command = [*SAPPER, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=170, **options)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def refusal(*arguments, **options):
    """The one sentence with which the command turns down bad input."""
    status, output, errors = sapper(*arguments, **options)
    assert (status, output, len(errors.splitlines())) == (2, "", 1), errors
    return errors
